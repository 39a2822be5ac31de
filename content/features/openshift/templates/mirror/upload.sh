oc image mirror -a {{shell .Secret}} --from-dir=release-mirror {{shell (printf "file://openshift/release:%s*" .Version)}} {{shell .To}}
