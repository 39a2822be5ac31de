package standin

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// StartIngressNginx runs real nginx the way that ingress-nginx's template treats X-Forwarded headers under these
// settings of its ConfigMap. What the controller does in Lua is done with "if" here, at the same stage of a request.
func StartIngressNginx(t testing.TB, address, backend string, settings map[string]string) {
	t.Helper()
	var realIP, believe string
	if settings["use-forwarded-headers"] == "true" {
		// The list limits X-Forwarded-For alone.
		realIP = "real_ip_header X-Forwarded-For; real_ip_recursive on;"
		for sender := range strings.SplitSeq(cmp.Or(settings["proxy-real-ip-cidr"], "0.0.0.0/0"), ",") {
			realIP += "set_real_ip_from " + sender + ";"
		}
		believe = `if ($http_x_forwarded_proto) { set $pass_scheme $http_x_forwarded_proto; }
if ($http_x_forwarded_port) { set $pass_port $http_x_forwarded_port; }
if ($http_x_forwarded_host) { set $pass_host $http_x_forwarded_host; }`
	}
	StartNginx(t, address, fmt.Sprintf(`%s
%s
server {
listen %s;
location / {
set $pass_scheme $scheme; set $pass_port $server_port; set $pass_host $http_host;
%s
proxy_set_header Host $pass_host;
proxy_set_header X-Forwarded-For $remote_addr;
proxy_set_header X-Forwarded-Host $pass_host;
proxy_set_header X-Forwarded-Port $pass_port;
proxy_set_header X-Forwarded-Proto $pass_scheme;
proxy_pass http://%s;
}
%s
}`, realIP, settings["http-snippet"], address, believe, backend, settings["server-snippet"]))
}
