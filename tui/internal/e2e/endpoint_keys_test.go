package e2e

import (
	"strings"
	"testing"

	"heeler/tui/internal/lab/standin"
)

func TestEndpointByKeys(t *testing.T) {
	onSites(t, map[string]func(*site){
		"fixes the WebSocket and checks again": func(s *site) {
			stop := s.nginx("proxy_set_header X-Forwarded-Proto https;")
			term := s.open("run", "endpoint", "--set", "nameserver="+s.nameserver).
				sees("Rancher's address", "Step 1 of 3").enter(rancherName+":"+s.port+"/dashboard/").
				sees("✗ WebSocket", "The balancer does not pass WebSocket upgrades").scrollsTo("proxy_set_header Upgrade $http_upgrade;")
			stop()
			s.healthy()
			term.choose("Check again").sees("No link is broken", "✓ WebSocket", "The balancer does not pass").
				choose("Finish").sees("Nothing that was checked stops").press("q").sees("exit status 0")
		},
		"finds the placeholder in Chinese": func(s *site) {
			s.passesThrough(standin.Placeholder(s.t))
			s.open("run", "endpoint", "--lang", "zh", "--set", "nameserver="+s.nameserver).
				sees("Rancher 的地址").enter("rancher corp").sees("输入的内容无法使用").choose("重新输入地址").
				sees("与浏览器中的一致").press("C-u").enter("rancher。corp。test："+s.port).
				sees("✗ TLS", "Ingress 返回的是它自带的占位证书").scrollsTo("server_name " + rancherName).
				choose("结束").sees("还连不上").press("q").sees("exit status 1")
		},
		"goes on to server-url when asked": func(s *site) {
			announced := strings.Replace(s.url, "rancher", "old", 1)
			s.with(func(r *standin.Settings) { r.ServerURL = announced }).healthy().
				open(s.arguments()...).sees("! server-url").choose("Check server-url").
				sees("Which address?").choose(announced).sees("✗ DNS", "old.corp.test")
		},
	})
}
