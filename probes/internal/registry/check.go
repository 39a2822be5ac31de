package registry

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"golang.org/x/sync/errgroup"
)

// parallelChecks hides a slow link's round trips, and is still less than a few nodes cause when they start.
const parallelChecks = 48

// State is what became of looking for an image.
type State int

// The states. Of an image's several places, the one that comes first here counts.
const (
	Present State = iota
	// Unanswered: the registry was unreachable, broken or too busy, so the image may well be there.
	Unanswered
	Forbidden
	WrongArchitecture
	// Incomplete: the manifest is there, and something that it names is not.
	Incomplete
	Missing
)

// Place is an image in a registry. The reference's host is not looked at.
type Place struct {
	Client *Client
	Image  Reference
}

func (p Place) String() string {
	p.Image.Host = p.Client.Host
	return p.Image.String()
}

// Wanted is an image, with the places where a node would look for it in turn.
type Wanted struct {
	Places []Place
	// Label is said beside it, such as the component that it is.
	Label string
}

// Depth says how closely to look.
type Depth struct {
	// Architectures must all be there. Without any, everything that an index lists must be.
	Architectures []string
	// Layers asks for every layer too.
	Layers bool
}

// Outcome is one image's.
type Outcome struct {
	Place
	Label string
	State State
	// Err is why it is not Present. If it is, Err is why its architecture could not be read.
	Err error
	// Has are the architectures of an image that lacks a wanted one.
	Has []string
}

// Lacking reports an image that has to be pushed again.
func (o Outcome) Lacking() bool { return o.State >= WrongArchitecture }

// AllPresent reports that every image was found.
func AllPresent(outcomes []Outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.State != Present })
}

// CheckAll gives the outcomes in the order of the images, each of which has a place. It calls progress about a hundred times.
func CheckAll(ctx context.Context, images []Wanted, depth Depth, progress func(done, total int64)) []Outcome {
	outcomes := make([]Outcome, len(images))
	var group errgroup.Group
	group.SetLimit(parallelChecks)
	var mutex sync.Mutex
	done, total := int64(0), int64(len(images))
	for i, image := range images {
		group.Go(func() error {
			outcomes[i] = CheckOne(ctx, image, depth)
			mutex.Lock()
			defer mutex.Unlock()
			if done++; done%(total/100+1) == 0 || done == total {
				progress(done, total)
			}
			return nil
		})
	}
	_ = group.Wait() // Errors are in the outcomes.
	return outcomes
}

// CheckOne goes through the image's places until one has it.
func CheckOne(ctx context.Context, w Wanted, depth Depth) Outcome {
	var best Outcome
	for i, place := range w.Places {
		if outcome := place.check(ctx, depth); i == 0 || outcome.State < best.State {
			best = outcome
		}
		if best.State == Present {
			break
		}
	}
	best.Label = w.Label
	return best
}

func (p Place) check(ctx context.Context, depth Depth) Outcome {
	manifest, err := p.Client.Manifest(ctx, p.Image)
	if err != nil {
		return Outcome{Place: p, State: stateOf(err), Err: err}
	}
	var has []string
	var unread error
	switch {
	case manifest.Manifests != nil:
		has, err = p.checkIndex(ctx, manifest, depth)
	case len(depth.Architectures) > 0:
		// Storage on a host that was not named keeps only the architecture from being known.
		if has, err = p.architectures(ctx, manifest); errors.As(err, &otherHostError{}) {
			unread, err = err, nil
		}
	}
	if err == nil && depth.Layers {
		err = p.checkBlobs(ctx, manifest)
	}
	switch state := stateOf(err); {
	case state == Missing:
		return Outcome{Place: p, State: Incomplete, Err: err}
	case err != nil:
		return Outcome{Place: p, State: state, Err: err}
	case has != nil && slices.ContainsFunc(depth.Architectures, func(wanted string) bool { return !slices.Contains(has, wanted) }):
		return Outcome{Place: p, State: WrongArchitecture, Has: has}
	}
	return Outcome{Place: p, Err: unread}
}

// checkIndex follows the entries that matter, since a copy may bring the index without them.
func (p Place) checkIndex(ctx context.Context, index Manifest, depth Depth) (has []string, err error) {
	isFor := func(entry v1.Descriptor, system string) bool {
		return entry.Platform != nil && entry.Platform.OS == system
	}
	forLinux := slices.ContainsFunc(index.Manifests, func(entry v1.Descriptor) bool { return isFor(entry, "linux") })
	for _, entry := range index.Manifests {
		// "unknown" marks an attestation, which no node pulls.
		if isFor(entry, "unknown") || forLinux && !isFor(entry, "linux") {
			continue
		}
		if entry.Platform != nil && !slices.Contains(has, entry.Platform.Architecture) {
			has = append(has, entry.Platform.Architecture)
		}
		if len(depth.Architectures) > 0 && entry.Platform != nil && !slices.Contains(depth.Architectures, entry.Platform.Architecture) {
			continue
		}
		image, err := p.Client.Manifest(ctx, Reference{Repository: p.Image.Repository, Digest: entry.Digest.String()})
		if err == nil && depth.Layers {
			err = p.checkBlobs(ctx, image)
		}
		if err != nil {
			return nil, err
		}
	}
	return has, nil
}

// architectures is nil for what runs on none, such as a chart.
func (p Place) architectures(ctx context.Context, image Manifest) ([]string, error) {
	if image.Config.MediaType.IsConfig() {
		body, _, err := p.Client.read(ctx, p.Image.Repository, "blobs", image.Config.Digest.String())
		if err != nil {
			return nil, err
		}
		var config struct{ Architecture string }
		if json.Unmarshal(body, &config) != nil {
			return nil, errDamaged
		}
		image.Architecture = config.Architecture
	}
	if image.Architecture == "" {
		return nil, nil
	}
	return []string{image.Architecture}, nil
}

func (p Place) checkBlobs(ctx context.Context, image Manifest) error {
	ctx, cancel := context.WithTimeout(ctx, layerTimeout)
	defer cancel()
	for _, blob := range append([]v1.Descriptor{image.Config}, image.Layers...) {
		// A layer with URLs of its own is not kept in registries.
		if blob.Digest.Hex == "" || len(blob.URLs) > 0 {
			continue
		}
		response, err := p.Client.request(ctx, http.MethodHead, pullScope(p.Image.Repository), p.Client.url(p.Image.Repository, "blobs", blob.Digest.String()))
		if err != nil {
			return err
		}
		discard(response)
		if response.StatusCode == http.StatusOK && response.ContentLength > 0 && response.ContentLength != blob.Size {
			return errDamaged
		}
	}
	return nil
}

func stateOf(err error) State {
	var answer *transport.Error
	switch {
	case err == nil:
		return Present
	case errors.Is(err, errDamaged):
		return Incomplete
	case !errors.As(err, &answer):
		return Unanswered
	case answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden:
		return Forbidden
	// Only an identity token is posted, and OAuth refuses one with 400.
	case answer.StatusCode == http.StatusBadRequest && answer.Request != nil && answer.Request.Method == http.MethodPost:
		return Forbidden
	case answer.StatusCode == http.StatusNotFound && !errors.As(err, &tokenError{}):
		return Missing
	}
	return Unanswered
}
