package registry

import (
	"archive/tar"
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/sync/errgroup"
)

const parallelPushes = 8

// Image makes one for Linux, with a layer for each pair of a file's name and its text. Nothing is pushed.
func (r *Registry) Image(architecture string, files ...string) v1.Image {
	r.t.Helper()
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: architecture, RootFS: v1.RootFS{Type: "layers"}})
	r.must(err)
	for i := 0; i < len(files); i += 2 {
		var packed bytes.Buffer
		archive := tar.NewWriter(&packed)
		r.must(archive.WriteHeader(&tar.Header{Name: files[i], Mode: 0o644, Size: int64(len(files[i+1]))}))
		_, err := archive.Write([]byte(files[i+1]))
		r.must(err)
		r.must(archive.Close())
		layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed.Bytes())), nil })
		r.must(err)
		image, err = mutate.AppendLayers(image, layer)
		r.must(err)
	}
	return image
}

// Index joins images for several architectures.
func (r *Registry) Index(images ...v1.Image) v1.ImageIndex {
	r.t.Helper()
	var index v1.ImageIndex = empty.Index
	for _, image := range images {
		config, err := image.ConfigFile()
		r.must(err)
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: config.Platform()}})
	}
	return index
}

// Digest is that of an image, an index or a layer.
func (r *Registry) Digest(of interface{ Digest() (v1.Hash, error) }) string {
	r.t.Helper()
	digest, err := of.Digest()
	r.must(err)
	return digest.String()
}

// Push stores an image or an index under a name without a host, such as rancher/shell:v0.1.19.
func (r *Registry) Push(reference string, image remote.Taggable) {
	r.t.Helper()
	r.must(r.push(reference, image))
}

// Load pushes a small image under each name.
func (r *Registry) Load(architecture string, references ...string) {
	r.t.Helper()
	var group errgroup.Group
	group.SetLimit(parallelPushes)
	for _, reference := range references {
		image := r.Image(architecture, "name", reference)
		// With a config of its own, no two pushes write the same blob at once.
		group.Go(func() error { return r.push(reference, image) })
	}
	r.must(group.Wait())
}

func (r *Registry) push(reference string, image remote.Taggable) error {
	target, err := name.ParseReference(r.Address + "/" + reference)
	if err != nil {
		return err
	}
	var through http.RoundTripper = r.transport
	// The token service grants no push.
	if r.signer != nil {
		through = withToken{r.transport, r.sign(grant{"repository", target.Context().RepositoryStr(), []string{"pull", "push"}})}
	}
	pusher, err := remote.NewPusher(remote.WithAuth(&authn.Basic{Username: Username, Password: Password}), remote.WithTransport(through))
	if err != nil {
		return err
	}
	return pusher.Push(context.Background(), target, image)
}

// Lose takes a layer, a config or a manifest off the registry's disk, as a careless clean-up does.
func (r *Registry) Lose(digest string) {
	r.t.Helper()
	hex := strings.TrimPrefix(digest, "sha256:")
	r.must(os.Remove(filepath.Join(r.folder, "docker/registry/v2/blobs/sha256", hex[:2], hex, "data")))
}
