{{/* The release names its components in the public registry, so oc must be told where they are now. */ -}}
(
set -e
mirrors=$(mktemp)
trap 'rm -f "$mirrors"' EXIT
printf '%s\n' 'apiVersion: {{.Redirect.APIVersion}}' 'kind: {{.Redirect.Kind}}' 'metadata: {name: mirror}' 'spec:' '  {{.Redirect.List}}:' {{shell (printf "  - source: %s" (quote .Source))}} {{shell (printf "    mirrors: [%s]" (quote .Components))}} > "$mirrors"
oc adm release extract -a {{shell .Secret}} {{.Redirect.Flag}}="$mirrors" --command=openshift-install --to={{shell .Folder}} {{shell .Release}}
)
