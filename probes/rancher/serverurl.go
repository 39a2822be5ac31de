package rancher

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// pinnedURL in Rancher's pods overwrites server-url at every start.
const pinnedURL = "CATTLE_SERVER_URL"

// announced is server-url, the address that Rancher gives its agents. Its parts are empty if it is.
func (s *State) announced() (host, port string) {
	parsed, _ := url.Parse(cmp.Or(s.ServerURL, &Setting{}).Value) // One that cannot be read has no parts.
	parsed = cmp.Or(parsed, &url.URL{})
	return parsed.Hostname(), parsed.Port()
}

// announcesOwnName reports that server-url has the chart's hostname, or one that Helm's history shows it had.
// Any other may be a second name that a load balancer translates, and is the user's affair.
func (s *State) announcesOwnName(ctx context.Context) (bool, error) {
	host, _ := s.announced()
	if host == "" || s.Deployment == nil {
		return false, nil
	}
	if current := s.installed().host; host == current || s.Release == nil {
		return host == current, nil
	}
	records, err := cluster.List[corev1.Secret](ctx, s.client, Secrets, Namespace, metav1.ListOptions{LabelSelector: "owner=helm,name=" + s.Release.Name})
	return slices.ContainsFunc(records, func(record corev1.Secret) bool {
		release, _ := readRelease(record) // One that cannot be read shows no name.
		return release.values()["hostname"] == host
	}), err
}

// isKeptAlive reports a name that an Ingress of the user's own serves beside the chart's.
func (s *State) isKeptAlive(host string) bool {
	for _, other := range s.routes {
		for _, rule := range other.Spec.Rules {
			if other.Metadata.Name != s.Deployment.Name && rule.Host == host {
				return true
			}
		}
	}
	return false
}

// leavesBehind reports that server-url would lead nowhere with Rancher at host.
func (s *State) leavesBehind(host string) bool {
	announced, _ := s.announced()
	return s.ownServerURL && announced != host && !s.isKeptAlive(announced)
}

// httpsPort is the user's, or else the one in server-url, which a change of other settings must not drop.
func (s *State) httpsPort(values content.Values) string {
	if _, port := s.announced(); s.ownServerURL {
		return cmp.Or(values[key.HTTPSPort], port)
	}
	return values[key.HTTPSPort]
}

func (s *State) urlAt(host string) string {
	return serverURL(host, content.Values{key.HTTPSPort: s.httpsPort(s.answers)})
}

// addressRefs is Rancher's address as the endpoint check names it, so that what fails there folds under a cause in the cluster.
func (s *State) addressRefs(host string) []probes.Ref {
	return []probes.Ref{{Kind: "URL", Name: s.urlAt(host)}}
}

// judgeServerURL returns the address at which Rancher answers.
func (s *State) judgeServerURL(host string, report *probes.Report) string {
	address := s.urlAt(host)
	report.Fact(key.HTTPSPort, s.httpsPort(s.answers))
	if s.leavesBehind(host) {
		patch := content.Kubectl(s.answers, "patch", "settings.management.cattle.io", "server-url", "--type", "merge", "-p", fmt.Sprintf(`{"value":%q}`, address))
		report.Find(probes.Finding{Cause: cause.RegisterServerURLWrong, Object: probes.Ref{Kind: "Setting", Name: "server-url"},
			Values:   content.Values{key.Walked: content.Yes, key.RancherAgent: content.Yes},
			Evidence: []probes.Evidence{{Subject: "server-url", Text: s.ServerURL.Value}},
			Detail:   []content.Message{msg.RancherServerURLLeftBehind(host)},
			Handouts: []probes.Handout{{Title: msg.EndpointSetServerURL, Text: patch, Shell: true}}})
	}
	return address
}

// ServerURLMove is how server-url has to follow a new name or port. It is empty if it need not.
func (s *Setup) ServerURLMove() []probes.Evidence {
	host, port := s.announced()
	otherPort := host == s.Host && cmp.Or(port, "443") != httpsPort(s.answers)
	if !otherPort && !s.leavesBehind(s.Host) {
		return nil
	}
	return []probes.Evidence{{Subject: "server-url", Text: s.ServerURL.Value + " -> " + s.URL()}}
}

// PinnedServerURL is nil unless Rancher would undo the move at its next start.
func (s *Setup) PinnedServerURL() *probes.Finding {
	if s.Deployment == nil || s.ServerURLMove() == nil {
		return nil
	}
	pinned := variable(*serverContainer(*s.Deployment), pinnedURL)
	if pinned == "" || pinned == s.URL() {
		return nil
	}
	return &probes.Finding{Cause: cause.HelmValuesWrong, Object: deploymentRef(*s.Deployment), Values: content.Values{key.ByHand: content.Yes},
		Evidence: []probes.Evidence{remark("extraEnv: "+pinnedURL, pinned, msg.RancherValuePinsURL)}}
}
