package registry

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

const (
	catalogScope = "registry:catalog:*"
	// harborService is what Harbor calls itself in its challenge.
	harborService = "harbor-registry"

	catalogPage, harborPage = 1000, 100
	maxRepositories         = 100_000
)

// Repositories lists at least those with part in their name that the login may see, as far as they arrive in time.
// Many registries list none for anybody but an administrator.
func (c *Client) Repositories(ctx context.Context, part string) []string {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	names, err := c.catalog(ctx)
	if err != nil && c.challenge != nil && c.challenge.Parameters["service"] == harborService {
		if names, err = c.harborList(ctx, part); stateOf(err) == Missing {
			names = c.harborSearch(ctx, part)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !repositoryPattern.MatchString(name) })
}

func (c *Client) catalog(ctx context.Context) (names []string, err error) {
	target, query := c.url("_catalog"), url.Values{"n": {strconv.Itoa(catalogPage)}}
	for len(names) < maxRepositories {
		target.RawQuery = query.Encode()
		response, err := c.request(ctx, http.MethodGet, catalogScope, target) //nolint:bodyclose // decode closes it.
		page, err := decode[struct{ Repositories []string }](response, err)
		names = append(names, page.Repositories...)
		// The link itself is not followed, as it could lead anywhere.
		if err != nil || len(page.Repositories) == 0 || response.Header.Get("Link") == "" {
			return names, err
		}
		query.Set("last", names[len(names)-1])
	}
	return names, nil
}

// harborList shows any account what it may pull, from Harbor 2.3.
func (c *Client) harborList(ctx context.Context, part string) (names []string, err error) {
	for number := 1; len(names) < maxRepositories; number++ {
		page, err := askHarbor[[]struct{ Name string }](ctx, c, "repositories",
			url.Values{"q": {"name=~" + part}, "page": {strconv.Itoa(number)}, "page_size": {strconv.Itoa(harborPage)}})
		for _, repository := range page {
			names = append(names, repository.Name)
		}
		if err != nil || len(page) < harborPage {
			return names, err
		}
	}
	return names, nil
}

// harborSearch is older, and shows a robot account only the public projects.
func (c *Client) harborSearch(ctx context.Context, part string) (names []string) {
	found, _ := askHarbor[struct {
		Repository []struct {
			Name string `json:"repository_name"`
		}
	}](ctx, c, "search", url.Values{"q": {part}}) // Nothing else is left to try.
	for _, repository := range found.Repository {
		names = append(names, repository.Name)
	}
	return names
}

// askHarbor uses its own API, which takes no token.
func askHarbor[T any](ctx context.Context, c *Client, path string, query url.Values) (T, error) {
	target := c.url()
	target.Path, target.RawQuery = "/api/v2.0/"+path, query.Encode()
	response, err := c.send(ctx, http.MethodGet, target, c.Login.basic()) //nolint:bodyclose // accepted or decode closes it.
	if err == nil {
		response, err = accepted(response) //nolint:bodyclose // decode closes it.
	}
	return decode[T](response, err)
}

func decode[T any](response *http.Response, err error) (T, error) {
	var document T
	if err != nil {
		return document, err
	}
	defer discard(response)
	body, err := readDocument(response.Body)
	if err == nil {
		err = json.Unmarshal(body, &document)
	}
	return document, err
}
