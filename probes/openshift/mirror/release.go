package mirror

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"

	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/images"
	"heeler/probes/internal/registry"
)

const referencesFile = "release-manifests/image-references"

// imageStream is the release's list of its components. They are named by digest, and still in the public registry.
type imageStream struct {
	Metadata struct{ Name string }
	Spec     struct {
		Tags []struct {
			Name string
			From struct{ Name string }
		}
	}
}

var errNoRelease = errors.New("no release")

func (m mirror) checkRelease(ctx context.Context, env probes.Env, report *probes.Report, client *registry.Client) images.State {
	depth := registry.Depth{Layers: true, Architectures: []string{images.ImageArchitecture(m.Architecture)}}
	release := m.releaseImage(ctx, env, report, client)
	outcomes := []registry.Outcome{registry.CheckOne(ctx, release, depth)}
	if outcomes[0].State != registry.Present {
		registry.ReportCauses(report, outcomes)
		images.OfferHost(env, report, outcomes[0].Err)
		report.Check(probes.CouldNotCheck, msg.OCPMirrorNoComponents)
		return images.StateOf(outcomes)
	}

	report.Doing(msg.OCPMirrorReadingRelease)
	place := outcomes[0].Place
	stream, digest, err := readRelease(ctx, place, depth.Architectures[0])
	components := stream.components(client, m.Components)
	switch {
	case errors.Is(err, errNoRelease) || err == nil && (components == nil || stream.Metadata.Name != m.Version):
		report.Find(probes.Finding{Cause: cause.OCPMirrorWrongRelease, Object: probes.ThisHost().On(m.Hostname()), Evidence: []probes.Evidence{{Subject: place.String(), Text: stream.Metadata.Name}}})
		report.Check(probes.CouldNotCheck, msg.OCPMirrorNoComponents)
		return images.Lacking
	case err != nil:
		report.Find(client.Trouble(err))
		images.OfferHost(env, report, err)
		report.Check(probes.CouldNotCheck, msg.OCPMirrorNoComponents)
		return images.Unknown
	}
	report.Check(probes.Pass, msg.OCPMirrorRelease(len(components), digest[:len("sha256:")+12], m.Version))
	report.Doing(msg.ImagesChecking(len(components)))
	// A digest fixes the architecture already.
	outcomes = registry.CheckAll(ctx, components, registry.Depth{Layers: true}, report.Progress)
	images.Report(env, report, outcomes)
	m.offerExtraction(ctx, env, report, stream, digest)
	return images.StateOf(outcomes)
}

// releaseImage goes by the digest that the installer will ask for, where that is known.
func (m mirror) releaseImage(ctx context.Context, env probes.Env, report *probes.Report, client *registry.Client) registry.Wanted {
	at := func(image registry.Reference) registry.Place {
		image.Repository = m.Prefix
		return registry.Place{Client: client, Image: image}
	}
	if digest := cmp.Or(env.Values[key.ReleaseDigest], m.installersDigest(ctx, env.Machine)); digest != "" {
		return registry.Wanted{Label: "release", Places: []registry.Place{at(registry.Reference{Digest: digest})}}
	}
	report.Check(probes.Skipped, msg.OCPMirrorByTag)
	// The oc of 4.3 leaves the architecture out of the tag.
	return registry.Wanted{Label: "release", Places: []registry.Place{at(registry.Reference{Tag: m.tag()}), at(registry.Reference{Tag: m.Version})}}
}

func readRelease(ctx context.Context, place registry.Place, architecture string) (stream imageStream, digest string, err error) {
	manifest, err := place.Client.Manifest(ctx, place.Image)
	digest = manifest.Digest
	for _, entry := range manifest.Manifests {
		if entry.Platform != nil && entry.Platform.Architecture == architecture {
			manifest, err = place.Client.Manifest(ctx, registry.Reference{Repository: place.Image.Repository, Digest: entry.Digest.String()})
		}
	}
	if err != nil {
		return stream, digest, err
	}
	text, err := place.Client.File(ctx, place.Image.Repository, manifest, referencesFile)
	if errors.Is(err, fs.ErrNotExist) || err == nil && json.Unmarshal(text, &stream) != nil {
		err = errNoRelease
	}
	return stream, digest, err
}

// components is nil if any is not named by a digest, as every one of a real release is.
func (s imageStream) components(client *registry.Client, repository string) []registry.Wanted {
	var components []registry.Wanted
	for _, tag := range s.Spec.Tags {
		image, ok := registry.ParseReference(tag.From.Name)
		if !ok || image.Digest == "" {
			return nil
		}
		components = append(components, registry.Wanted{Label: tag.Name, Places: []registry.Place{{Client: client, Image: registry.Reference{Repository: repository, Digest: image.Digest}}}})
	}
	return components
}

// installer names the component that holds openshift-install.
func (s imageStream) installer() (repository, digest string) {
	for _, tag := range s.Spec.Tags {
		if tag.Name == "installer" {
			repository, digest, _ = strings.Cut(tag.From.Name, "@")
		}
	}
	return repository, digest
}
