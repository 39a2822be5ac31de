package registry

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Harbor's accounts besides Username, who is a member of every project. All have Password.
const (
	HarborAdmin = "admin"
	HarborRobot = "robot$puller"
)

// Harbor answers before an Open registry as Harbor's source says that it does. It is not Harbor.
// Only the project named public is public.
type Harbor struct {
	Address string
	// Before23 takes away the list of all repositories, which came in 2.3.
	Before23 atomic.Bool
	// ExpiredTokens makes every token that it grants one that has run out.
	ExpiredTokens atomic.Bool

	repositories []string
}

// Harbor starts one that knows these repositories, whether or not the registry has images in them.
func (r *Registry) Harbor(repositories ...string) *Harbor {
	h := &Harbor{repositories: slices.Sorted(slices.Values(repositories))}
	h.Address = r.Front(h.answer)
	return h
}

func (h *Harbor) answer(w http.ResponseWriter, r *http.Request) (answered bool) {
	account, password, _ := r.BasicAuth()
	// A wrong password is not refused as such: the request goes on as anonymous.
	if password != Password || !slices.Contains([]string{Username, HarborAdmin, HarborRobot}, account) {
		account = ""
	}
	switch path := r.URL.Path; {
	case path == "/service/token":
		h.grant(w, r, account)
	case path == "/api/v2.0/repositories" && !h.Before23.Load():
		h.list(w, r, account)
	case path == "/api/v2.0/search":
		// The search does not know robots, and shows them what anybody sees.
		found := h.visible(strings.TrimPrefix(account, HarborRobot), r.FormValue("q"))
		_ = json.NewEncoder(w).Encode(map[string][]map[string]string{"repository": records("repository_name", found)})
	case path == "/v2/_catalog" && account == HarborAdmin:
		h.catalog(w, r)
	case strings.HasPrefix(path, "/v2/"):
		return !h.admits(w, r, account)
	default:
		http.NotFound(w, r)
	}
	return true
}

func (h *Harbor) mayPull(account, repository string) bool {
	project, _, _ := strings.Cut(repository, "/")
	exists := slices.ContainsFunc(h.repositories, func(known string) bool { return strings.HasPrefix(known, project+"/") })
	return exists && (account != "" || project == "public")
}

// grant's token is the list of the repositories that it opens, unsigned.
func (h *Harbor) grant(w http.ResponseWriter, r *http.Request, account string) {
	scopes := strings.Fields(strings.Join(r.URL.Query()["scope"], " "))
	if account == "" && len(scopes) == 0 {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	token := "valid"
	for _, scope := range scopes {
		if parts := strings.Split(scope, ":"); len(parts) == 3 && h.mayPull(account, parts[1]) && !h.ExpiredTokens.Load() {
			token += "," + parts[1]
		}
	}
	_, _ = fmt.Fprintf(w, `{"token":%q}`, token)
}

// admits refuses with a Basic challenge, unless the request has no Authorization and is not for the catalog.
func (h *Harbor) admits(w http.ResponseWriter, r *http.Request, account string) bool {
	authorization, path := r.Header.Get("Authorization"), strings.TrimPrefix(r.URL.Path, "/v2/")
	granted, hasToken := strings.CutPrefix(authorization, "Bearer valid")
	repository := path[:max(0, strings.Index(path, "/manifests/"), strings.Index(path, "/blobs/"))]
	switch {
	case path == "" && (hasToken || account != ""):
		return true
	case repository != "" && !strings.Contains(repository, "/"):
		http.Error(w, `{"errors":[{"code":"BAD_REQUEST","message":"invalid repository name"}]}`, http.StatusBadRequest)
		return false
	case repository != "" && authorization != "" && (h.mayPull(account, repository) || slices.Contains(strings.Split(granted, ","), repository)):
		return true
	case authorization != "" || path == "_catalog":
		w.Header().Set("Www-Authenticate", `Basic realm="harbor"`)
	default:
		w.Header().Set("Www-Authenticate", `Bearer realm="https://`+r.Host+`/service/token",service="harbor-registry"`)
	}
	http.Error(w, `{"errors":[{"code":"UNAUTHORIZED","message":"unauthorized"}]}`, http.StatusUnauthorized)
	return false
}

func (h *Harbor) catalog(w http.ResponseWriter, r *http.Request) {
	page := h.repositories[slices.Index(h.repositories, r.FormValue("last"))+1:]
	if size, err := strconv.Atoi(r.FormValue("n")); err == nil && size < len(page) {
		page = page[:size]
		w.Header().Set("Link", fmt.Sprintf(`</v2/_catalog?last=%s&n=%d>; rel="next"`, page[size-1], size))
	}
	_ = json.NewEncoder(w).Encode(map[string][]string{"repositories": page})
}

func (h *Harbor) list(w http.ResponseWriter, r *http.Request, account string) {
	found := h.visible(account, strings.TrimPrefix(r.FormValue("q"), "name=~"))
	page, _ := strconv.Atoi(r.FormValue("page"))
	size, _ := strconv.Atoi(r.FormValue("page_size"))
	if page < 1 || size > 100 {
		w.WriteHeader(http.StatusUnprocessableEntity)
		return
	}
	_ = json.NewEncoder(w).Encode(records("name", found[min(len(found), (page-1)*size):min(len(found), page*size)]))
}

func (h *Harbor) visible(account, part string) []string {
	return slices.DeleteFunc(slices.Clone(h.repositories), func(name string) bool { return !h.mayPull(account, name) || !strings.Contains(name, part) })
}

func records(key string, names []string) []map[string]string {
	var all []map[string]string
	for _, name := range names {
		all = append(all, map[string]string{key: name})
	}
	return all
}
