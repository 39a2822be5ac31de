oc adm release mirror -a {{shell .Secret}} --from={{shell .From}} --to={{shell .To}} --to-release-image={{shell .Release}}
