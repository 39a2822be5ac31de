oc adm release extract -a {{shell .Secret}} --command=openshift-install --to={{shell .Folder}} {{shell .Release}}
