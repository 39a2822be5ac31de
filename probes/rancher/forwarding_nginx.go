package rancher

import (
	"errors"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/yamledit"
)

// ingress-nginx's settings. The first believes the scheme, port and host of any sender, and the list limits
// X-Forwarded-For alone, so two snippets of nginx's own configuration have to limit the rest.
const (
	useForwarded  = "use-forwarded-headers"
	realIPSenders = "proxy-real-ip-cidr"
	httpSnippet   = "http-snippet"
	serverSnippet = "server-snippet"
)

// guard is heeler's part of a snippet.
var guard = regexp.MustCompile(`(?ms)^# heeler begins$.*?^# heeler ends$\n?`)

// nginx is ingress-nginx.
type nginx struct {
	catalogue *content.Catalogue
	// running is its ConfigMap, which lags behind the chart's values and may have been edited by hand.
	running map[string]string
}

func (n nginx) settings(values string) map[string]string {
	var chart struct {
		Controller struct{ Config map[string]string }
	}
	_ = yaml.Unmarshal([]byte(values), &chart) // What cannot be read sets nothing.
	settings := map[string]string{}
	maps.Copy(settings, n.running)
	maps.Copy(settings, chart.Controller.Config)
	return settings
}

func (n nginx) trustPolicy(values string) trustPolicy {
	settings := n.settings(values)
	if on, _ := strconv.ParseBool(settings[useForwarded]); !on {
		return trustPolicy{}
	}
	named, refused := parseSenders(probes.Entries(settings[realIPSenders]))
	guarded := guard.MatchString(settings[httpSnippet]) && guard.MatchString(settings[serverSnippet])
	return trustPolicy{named: named, anyone: !guarded || named == nil || refused != nil}
}

func (n nginx) trustOnly(values *yamledit.Document, trusted senders) error {
	old := n.settings(values.Source())
	set := func(key, value string) error { return values.SetString(value, "controller", "config", key) }
	errs := []error{set(useForwarded, "true"), set(realIPSenders, trusted.String())}
	for _, key := range []string{httpSnippet, serverSnippet} {
		ours, err := content.Render(n.catalogue, "rancher/"+key+".conf", trusted.words())
		theirs := strings.TrimSpace(guard.ReplaceAllString(old[key], ""))
		errs = append(errs, err, set(key, strings.TrimSpace(ours+theirs)+"\n"))
	}
	return errors.Join(errs...)
}
