package lab

import (
	"net/http"
	"strings"
)

// CreateAs posts a YAML object as another user. Without groups, the API server gives that user's usual ones.
func (c *Cluster) CreateAs(user string, groups []string, path, manifest string) error {
	request, err := http.NewRequest(http.MethodPost, c.Server+path, strings.NewReader(manifest))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.Token(Setter)}, "Content-Type": {"application/yaml"},
		"Impersonate-User": {user}, "Impersonate-Group": groups}
	_, err = c.do(request)
	return err
}
