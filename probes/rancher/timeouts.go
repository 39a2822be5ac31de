package rancher

import (
	"strings"

	"heeler/content/msg"
)

const (
	timeoutsKey = "ingress.includeDefaultExtraAnnotations"
	// readTimeout is a setting of ingress-nginx, and after nginxAnnotation one of a single Ingress.
	readTimeout     = "proxy-read-timeout"
	nginxAnnotation = "nginx.ingress.kubernetes.io/"
)

// hasOwnTimeout reports values that give Rancher's Ingress a timeout of the user's choosing.
func (v chartValues) hasOwnTimeout() bool {
	return v["ingress.extraAnnotations."+strings.ReplaceAll(nginxAnnotation, ".", `\.`)+readTimeout] != ""
}

// setsTimeout reports whether a chart whose default is byDefault gives the Ingress one with these values.
func (v chartValues) setsTimeout(byDefault bool) bool {
	return v.hasOwnTimeout() || v.isOn(timeoutsKey) || byDefault && v[timeoutsKey] == ""
}

// LongTimeouts asks for them whatever the chart's default, so that they outlast an upgrade.
// Beside the user's own, the chart would write the annotation twice.
func (s *Setup) LongTimeouts() bool {
	return !s.Ingress.isTraefik() && !s.Release.values().hasOwnTimeout()
}

// addShortTimeout is for a Rancher whose Ingress has no timeout of its own.
func (r *remarks) addShortTimeout(i Ingress) {
	present := i.addOn() == bundledNginx || len(i.nginx)+len(i.rke1) > 0
	if !i.isTraefik() && present && (nginx{running: i.nginxSettings()}).settings(i.config().Spec.ValuesContent)[readTimeout] == "" {
		r.doubtful = append(r.doubtful, remark(timeoutsKey, "", msg.RancherValueTimeouts))
	}
}
