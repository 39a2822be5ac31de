oc adm release mirror -a pull-secret.json --from={{shell .From}} --to-dir=release-mirror
