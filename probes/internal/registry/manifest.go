package registry

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	// maxDocument bounds a manifest, a config or a file of a layer. Registries refuse a manifest above 4 MB.
	maxDocument  = 16 << 20
	layerTimeout = 10 * time.Minute
)

var manifestTypes = strings.Join([]string{string(types.OCIImageIndex), string(types.DockerManifestList), string(types.OCIManifestSchema1), string(types.DockerManifestSchema2), "*/*"}, ", ")

// Manifest is an image's, or else an index with Manifests.
type Manifest struct {
	Digest        string `json:"-"`
	SchemaVersion int
	Config        v1.Descriptor
	Layers        []v1.Descriptor
	Manifests     []v1.Descriptor
	// Architecture is here only in the first schema, which has no config.
	Architecture string
}

// Manifest reads one, and checks it against the digest if it was asked for by one. The image's host is not looked at.
func (c *Client) Manifest(ctx context.Context, image Reference) (Manifest, error) {
	body, digest, err := c.read(ctx, image.Repository, "manifests", image.version())
	manifest := Manifest{Digest: digest}
	if err == nil && (json.Unmarshal(body, &manifest) != nil || manifest.SchemaVersion == 0) {
		err = errNotRegistry
	}
	return manifest, err
}

func (c *Client) read(ctx context.Context, repository, kind, version string) (body []byte, digest string, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := c.request(ctx, http.MethodGet, pullScope(repository), c.url(repository, kind, version))
	if err != nil {
		return nil, "", err
	}
	defer discard(response)
	if body, err = readDocument(response.Body); err != nil {
		return nil, "", err
	}
	hash, _, _ := v1.SHA256(bytes.NewReader(body))
	// The first schema's digest leaves out its signatures.
	if strings.HasPrefix(version, "sha256:") && hash.String() != version && !strings.HasPrefix(response.Header.Get("Content-Type"), string(types.DockerManifestSchema1Signed)) {
		return nil, "", errDamaged
	}
	return body, hash.String(), nil
}

var errDamaged = errors.New("the content does not have its digest")

func readDocument(from io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(from, maxDocument+1))
	if len(body) > maxDocument {
		return nil, fmt.Errorf("larger than %d MB", maxDocument>>20)
	}
	return body, err
}

// File reads a file of an image from the topmost layer that has it, or gives fs.ErrNotExist.
func (c *Client) File(ctx context.Context, repository string, image Manifest, name string) ([]byte, error) {
	for _, layer := range slices.Backward(image.Layers) {
		if body, err := c.fileInLayer(ctx, repository, layer, name); !errors.Is(err, io.EOF) {
			return body, err
		}
	}
	return nil, fs.ErrNotExist
}

// fileInLayer gives io.EOF if the layer does not have the file.
func (c *Client) fileInLayer(ctx context.Context, repository string, layer v1.Descriptor, name string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, layerTimeout)
	defer cancel()
	response, err := c.request(ctx, http.MethodGet, pullScope(repository), c.url(repository, "blobs", layer.Digest.String()))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	unpacked, err := unpack(layer.MediaType, bufio.NewReader(response.Body))
	if err != nil {
		return nil, errDamaged
	}
	defer func() { _ = unpacked.Close() }()
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, err
		}
		if path.Join("/", header.Name) == path.Join("/", name) {
			return readDocument(archive)
		}
	}
}

func unpack(kind types.MediaType, layer io.Reader) (io.ReadCloser, error) {
	switch {
	case strings.HasSuffix(string(kind), "gzip"):
		return gzip.NewReader(layer)
	case strings.HasSuffix(string(kind), "zstd"):
		decoder, err := zstd.NewReader(layer)
		return decoder.IOReadCloser(), err
	}
	return io.NopCloser(layer), nil
}
