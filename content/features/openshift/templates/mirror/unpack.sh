{{/* For an oc that cannot be redirected. As "release extract" does, it writes the release's image and version over the installer's two markers, which start with a NUL. */ -}}
(
set -e
to=$(mktemp -d)
trap 'rm -rf "$to"' EXIT
oc image extract -a {{shell .Secret}} --path=/usr/bin/openshift-install:"$to" {{shell .Installer}}
pin() { at=$(LC_ALL=C grep -abo "_RELEASE_$1_LOCATION_.XXXX" "$to/openshift-install" | head -n 1 | cut -d: -f1); test -n "$at" && printf '%s\0' "$2" | dd of="$to/openshift-install" bs=1 seek=$((at-1)) conv=notrunc; }
pin IMAGE {{shell .Release}}
pin VERSION {{shell .Version}} || echo 'This installer has a version of its own.'
install -m 755 "$to/openshift-install" {{shell .Folder}}
)
