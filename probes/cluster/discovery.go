package cluster

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// This file stands in for client-go's discovery package, which links every
// Kubernetes API type and so adds more than a third to the program's size.

// Kind is a resource that can be listed and deleted.
type Kind struct {
	schema.GroupResource
	Name       string
	Namespaced bool
	// Versions has the preferred one first.
	Versions []string
}

// Kinds are all that the server has, beside the APIs that did not say which they have.
func (c *Client) Kinds(ctx context.Context) ([]Kind, map[schema.GroupVersion]error, error) {
	kinds, deadAPIs, err := c.discover(ctx)
	// A CRD that went between two requests is no dead API.
	if slices.ContainsFunc(slices.Collect(maps.Values(deadAPIs)), apierrors.IsNotFound) {
		return c.discover(ctx)
	}
	return kinds, deadAPIs, err
}

func (c *Client) discover(ctx context.Context) ([]Kind, map[schema.GroupVersion]error, error) {
	groups, err := fetch[metav1.APIGroupList](ctx, c, "/apis")
	if err != nil {
		return nil, nil, err
	}
	versions := []schema.GroupVersion{{Version: "v1"}}
	for _, group := range groups.Groups {
		for _, version := range append([]metav1.GroupVersionForDiscovery{group.PreferredVersion}, group.Versions...) {
			if served := (schema.GroupVersion{Group: group.Name, Version: version.Version}); !slices.Contains(versions, served) {
				versions = append(versions, served)
			}
		}
	}
	lists, errs := make([]metav1.APIResourceList, len(versions)), make([]error, len(versions))
	var requests errgroup.Group
	requests.SetLimit(parallelLists)
	for i, version := range versions {
		path := "/apis/"
		if version.Group == "" {
			path = "/api/"
		}
		requests.Go(func() error {
			lists[i], errs[i] = fetch[metav1.APIResourceList](ctx, c, path+version.String())
			return ctx.Err()
		})
	}
	if err := requests.Wait(); err != nil {
		return nil, nil, err
	}
	var kinds []Kind
	deadAPIs := map[schema.GroupVersion]error{}
	for i, version := range versions {
		if errs[i] != nil {
			deadAPIs[version] = errs[i]
		}
		for _, resource := range lists[i].APIResources {
			kinds = addKind(kinds, version, resource)
		}
	}
	return kinds, deadAPIs, errs[0]
}

func addKind(kinds []Kind, version schema.GroupVersion, resource metav1.APIResource) []Kind {
	if strings.Contains(resource.Name, "/") || !slices.Contains(resource.Verbs, "list") || !slices.Contains(resource.Verbs, "delete") {
		return kinds
	}
	name := schema.GroupResource{Group: version.Group, Resource: resource.Name}
	i := slices.IndexFunc(kinds, func(kind Kind) bool { return kind.GroupResource == name })
	if i < 0 {
		return append(kinds, Kind{name, resource.Kind, resource.Namespaced, []string{version.Version}})
	}
	kinds[i].Versions = append(kinds[i].Versions, version.Version)
	return kinds
}

func fetch[T any](ctx context.Context, c *Client, path string) (document T, err error) {
	result := c.raw.Get().AbsPath(path).SetHeader("Accept", "application/json").Do(ctx)
	if err := result.Error(); err != nil {
		return document, err
	}
	body, _ := result.Raw() // Its error was just looked at.
	err = json.Unmarshal(body, &document)
	return document, err
}
