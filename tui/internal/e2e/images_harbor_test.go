package e2e

import (
	"fmt"
	"strings"
	"testing"

	"heeler/tui/internal/lab/registry"
)

func TestImagesFindsTheProjectInHarbor(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{Open: true}), newUser(t)
	harborWith := func(project string) *registry.Harbor {
		// More than a page of the catalog, and of the API's list, comes before the project.
		var repositories []string
		for i := range 1100 {
			repositories = append(repositories, fmt.Sprint("apps/rancher-tool-", i))
		}
		for _, image := range imagesUnder(project, imagesOfRancher) {
			repository, _, _ := strings.Cut(image, ":")
			repositories = append(repositories, repository)
		}
		return r.Harbor(repositories...)
	}
	check := func(status int, address, account string) document {
		t.Helper()
		return u.json(status, u.imagesRun(imagesOfRancher, imagesAccess(r, "registry="+address, "username="+account)...)...)
	}
	r.Load("amd64", imagesUnder("mirror", imagesOfRancher)...)
	private, public := harborWith("mirror"), harborWith("public")
	for _, account := range []string{registry.HarborAdmin, registry.Username, registry.HarborRobot} {
		check(1, private.Address, account).says("images.other-project", private.Address+"/mirror").neverSays(registry.Password)
	}
	check(1, private.Address, "").neverSays("images.other-project")
	check(1, public.Address, "").says(public.Address + "/public")
	private.Before23.Store(true)
	check(1, private.Address, registry.Username).says(private.Address + "/mirror")

	check(0, private.Address+"/mirror", registry.HarborRobot).open()
	private.ExpiredTokens.Store(true)
	check(0, private.Address+"/mirror", registry.HarborRobot).open()
}

func TestImagesFindsTheProjectBehindATokenService(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{TokenHost: "127.0.0.1"}), newUser(t)
	r.Load("amd64", imagesUnder("mirror", imagesOfRancher)...)
	u.json(1, u.imagesRun(imagesOfRancher, imagesAccess(r)...)...).open("registry.image-missing", "images.other-project").says(r.Address + "/mirror")
}
