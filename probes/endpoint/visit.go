package endpoint

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

// The variables that Rancher sets at the top of the install script.
const (
	serverURLVariable = "CATTLE_SERVER"
	strictVariable    = "STRICT_VERIFY"
)

// visit is all that one address answered.
type visit struct {
	address netip.Addr
	ping    reply
	// The rest is asked only once /ping has been answered.
	setting, rawCA, version, script, upgrade reply
	// token is nil unless the token was sent.
	token *reply
}

func (w *walk) visitor(ctx context.Context) func(netip.Addr) *visit {
	return func(address netip.Addr) *visit {
		v := &visit{address: address, ping: w.fetch(ctx, address, request{path: "/ping"})}
		if v.ping.stage != answered {
			return v
		}
		var group sync.WaitGroup
		group.Go(func() { v.version = w.fetch(ctx, address, request{path: "/rancherversion"}) })
		group.Go(func() { v.script = w.fetch(ctx, address, request{path: "/system-agent-install.sh"}) })
		group.Go(func() { v.upgrade = w.fetch(ctx, address, upgradeRequest()) })
		group.Go(func() { v.rawCA = w.fetch(ctx, address, request{path: "/cacerts"}) })
		v.setting = w.fetch(ctx, address, request{path: "/v3/settings/cacerts"})
		v.token = w.tryToken(ctx, v)
		group.Wait()
		return v
	}
}

// cacerts is Rancher's setting of that name, which may be empty.
func (v *visit) cacerts() (pem string, fetched bool) {
	var setting struct{ Value *string }
	if v.setting.status != http.StatusOK || json.Unmarshal([]byte(v.setting.body), &setting) != nil || setting.Value == nil {
		return "", false
	}
	return *setting.Value, true
}

// reachesRancher reports that more than the health checks get through.
func (v *visit) reachesRancher() bool {
	_, fetched := v.cacerts()
	return fetched && v.ping.isPong()
}

var versionShape = regexp.MustCompile(`^v?\d+\.\d+[\w.+-]{0,60}$`)

// rancherVersion is empty before 2.7, which does not tell it.
func (v *visit) rancherVersion() string {
	var about struct{ Version string }
	if v.version.status != http.StatusOK || json.Unmarshal([]byte(v.version.body), &about) != nil || !versionShape.MatchString(about.Version) {
		return ""
	}
	return about.Version
}

// announced reads a variable that Rancher put before the install script proper, which has a #! line of its own.
func (v *visit) announced(variable string) (value string, hasScript bool) {
	if v.script.status != http.StatusOK || !strings.HasPrefix(v.script.body, "#!") {
		return "", false
	}
	preamble, _, _ := strings.Cut(v.script.body, "\n#!")
	for line := range strings.Lines(preamble) {
		if value, found := strings.CutPrefix(strings.TrimPrefix(line, "export "), variable+"="); found {
			return strings.Trim(value, "\"' \r\n"), true
		}
	}
	return "", true
}
