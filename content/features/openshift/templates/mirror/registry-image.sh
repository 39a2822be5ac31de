podman pull docker.io/library/registry:2 && podman save -o registry-image.tar docker.io/library/registry:2
