package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func text(input string) string { return Texts([]string{input}, Known{})[0] }

// passwordForms take any password.
var passwordForms = []string{
	"password: %s", "  Password:   %s  # mine", "token: %s", `agent-token: "%s"`, "token: '%s'", "token: “%s”",
	"password: |\n  %s\nnext: 1", `{"password":"%s","user":"a"}`, `password = "%s"`,
	"CATTLE_TOKEN=%s CATTLE_ROLE=etcd", "export K3S_TOKEN='%s'", "CATTLE_BOOTSTRAP_PASSWORD=%s",
	"helm install rancher --set bootstrapPassword=%s --wait", "agent --token %s --etcd", "agent –token %s", "agent --token \\\n  %s \\\n  --etcd",
	"docker run rancher/rancher-agent --server https://a -t %s --etcd",
	"[INFO] Bootstrap Password: %s", "- name: CATTLE_BOOTSTRAP_PASSWORD\n  value: %s", `[{"name":"DB_PASSWORD","value":"%s"}]`,
	"docker login -u admin -p %s harbor", "oc login -u kubeadmin -p '%s' api", "sshpass -p %s ssh a", "curl -u admin:%s https://a",
	"htpasswd -c -B -b users.htpasswd admin %s", "htpasswd -bBn admin %s > file", "echo %s | podman login --password-stdin",
	"kubectl create secret generic a --from-literal=key=%s", "https://admin:%s@sonar.lan/path", "HTTP_PROXY=bob:%s@proxy:3128",
	"a=server,root:%s@192.0.2.13=agent", "--set proxy=http://bob:%s@proxy:3128", "https://a/?token=%s", "Cookie: R_SESS=%s",
	"密码：%s", "密码是%s，然后登录", "root 密码为 %s", "账号/密码：admin/%s", "口令: %s", "密码（password）：%s", "【密码】%s", "密码已经改成 %s", "Password for admin: %s", "user admin / pass %s", "**password**: %s", "| password | %s |", "my password is %s and then",
	"password: <%s", "password: Ab{%s", "passwordFile: %s", "Jan 11 10:00:00 a sh[1]: password: two words %s",
	"stringData:\n  anything: %s\ntype: Opaque", `"stringData": {"anything": "%s"}`,
	"$ cat /var/lib/rancher/rke2/server/node-token\n%s", "msg=\"Connecting with token %s\"",
}

type secretForm struct {
	pattern string
	forms   []string
}

var secretForms = []secretForm{
	{`[A-Z][a-z]{2,5}[0-9]{1,3}[A-Za-z0-9!@%^*_+.~-]{2,14}[a-z]`, passwordForms},
	{`[bcdfghjklmnpqrstvwxz2456789]{27}[ghjk][bcdfghjklmnpqrstvwxz2456789]{26}`, []string{"%s", "stv-cluster-%s", "https://a/v3/import/%s_c-m-1.yaml", "token-abcde:%s", "看到%s了"}},
	{`[0-9a-f]{32}`, []string{"K10" + strings.Repeat("ab", 32) + "::server:%s", "Authorization: Bearer %s", "token starting with %s"}},
	{`[a-z0-9]{6}\.[a-z0-9]{16}`, []string{"join with %s.", "K10" + strings.Repeat("ab", 32) + "::%s"}},
	{`[A-Z][A-Za-z0-9]{4}(-[A-Za-z0-9]{5}){3}`, []string{"%s", `user: "kubeadmin", and password: "%s"`}},
	{`[A-Z][a-z][A-Za-z0-9+/]{61}[0-9]`, []string{
		"-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----", "-----BEGIN OPENSSH PRIVATE KEY-----\n%s", "%s\n-----END PRIVATE KEY-----",
		"client-key-data: %s", `{"auths":{"a":{"auth":"%s"}}}`, "data:\n  tls.key: %s\nkind: Secret", "data:\ntls.key: %s", `"data":{"a":"%s"}`,
		"Authorization: Basic %s", `"source":"data:text/plain;charset=utf-8;base64,%s"`, "admin:$2y$05$%s"}},
	{`[A-Za-z0-9_-]{43}`, []string{"sha256~%s", "eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJhIn0.%s"}},
}

func plant(t *rapid.T) (secret, line string) {
	kind := rapid.SampledFrom(secretForms).Draw(t, "kind")
	secret = rapid.StringMatching(kind.pattern).Draw(t, "secret")
	return secret, fmt.Sprintf(rapid.SampledFrom(kind.forms).Draw(t, "form"), secret)
}

var noise = rapid.SampledFrom([]string{"", `level=info msg="started"`, "错误：连接失败", "kind: Pod", `it's "unbalanced`})

// seeded runs a property on fixed seeds, so that a failure always comes back.
func seeded(property func(*rapid.T)) {
	runs := rapid.Custom(func(t *rapid.T) bool { property(t); return true })
	for seed := range 4000 {
		runs.Example(seed)
	}
}

func TestPlantedSecretsNeverSurvive(t *testing.T) {
	seeded(func(r *rapid.T) {
		secret, line := plant(r)
		input := noise.Draw(r, "before") + "\n" + line + "\n" + noise.Draw(r, "after")
		if rapid.Bool().Draw(r, "CRLF") {
			input = strings.ReplaceAll(input, "\n", "\r\n")
		}
		if output := text(input); strings.Contains(output, secret[len(secret)-6:]) || strings.Contains(output, secret[:6]) {
			t.Fatalf("%q survives in:\n%s", secret, output)
		}
	})
}

func TestPlantedSecretsNeverSurviveInsideAnEncoding(t *testing.T) {
	seeded(func(r *rapid.T) {
		secret, line := plant(r)
		hidden := secret
		switch rapid.IntRange(0, 3).Draw(r, "encoding") {
		case 0:
			line = `{"log":` + strconv.Quote(line) + `}`
		case 1:
			line = `{"stderr":` + strconv.Quote("msg="+strconv.Quote(line)) + `}`
		case 2:
			hidden = base64.StdEncoding.EncodeToString([]byte(line))
			line = "value: " + hidden
		case 3:
			hidden = url.PathEscape(secret)
			line = "/login?next=" + strings.NewReplacer("=", "%3D", ":", "%3A", "@", "%40", "$", "%24", "&", "%26", "+", "%2B").Replace(url.PathEscape(line))
		}
		if output := text(line); strings.Contains(output, hidden) {
			t.Fatalf("%q survives in:\n%s", secret, output)
		}
	})
}

func TestAWrappedTokenIsMaskedOnBothLines(t *testing.T) {
	const rancher, password = "b2c4d5f6g7h8j9klmnpqrstvwxzc2d4f5g6h7j8k9lmnpqrstvwxzb", "7d41b0c2a9e84f56b1d3c8e7f2a60b94"
	for _, token := range []string{rancher, "K10" + strings.Repeat("3c5e", 16) + "::server:" + password} {
		for at := 8; at < len(token)-4; at++ {
			if output := text("token " + token[:at] + "\n" + token[at:] + "\n"); strings.Contains(output, token[len(token)-4:]) {
				t.Errorf("broken after %d: %q", at, output)
			}
		}
	}
}

func TestASecretIsAlsoMaskedWhereItHasNoLabel(t *testing.T) {
	got := Texts([]string{"then I typed Harbor12345 again", "password: Harbor12345", "password: rancher", "rancher is down"}, Known{})
	if want := []string{"then I typed [REDACTED] again", "password: [REDACTED]", "password: [REDACTED]", "rancher is down"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhatAReaderNeedsStaysReadable(t *testing.T) {
	for _, line := range []string{
		"v1.25.7+rke2r1 on 3.10.0-1160.el7.x86_64, chart version 4.15.1.2, at 12:34:56",
		"https://127.0.0.1:6443 localhost [::1]:53 10.43.0.10 10.42.0.0/16 192.168.0.0/16 8.8.8.8",
		"docker.io/rancher/pause:3.6 registry.k8s.io/etcd quay.io/a/b@sha256:705ed10de1f3fdfa5c4a07b90b37f052",
		"clusters.management.cattle.io rancher-webhook.cattle-system.svc:443 kubernetes.default.svc.cluster.local",
		"install.sh main.go:12 rke2-server.service network.target spec.tls.ca metadata.name config.yaml",
		"--ca-checksum " + strings.Repeat("9f1b", 16),
		`secret "tls-ca" not found; failed to get secret: not found; --set ingress.tls.source=secret`,
		"failed to validate token: failed to get CA certs; token CA hash does not match; --token is a required option",
		"Node password rejected, contents of '/etc/rancher/node/password' may not match",
		"unauthorized: authentication required; no basic auth credentials",
		`"lifecycle.cattle.io/create.namespace-auth": "true", controller.cattle.io/namespace-auth in 1 resource`,
		"token-file: /etc/token --token $TOKEN --password <password> CATTLE_NODE_NAME=localhost",
		"pause:3.6@sha256:705ed10de1f3 root@localhost:22",
		"fleet-agent-local-abcde 密码错误，请重试",
	} {
		if got := text(line); got != line {
			t.Errorf("changed\n%s\nto\n%s", line, got)
		}
	}
}

func TestAliasesAreStableAndKeepWhatMatters(t *testing.T) {
	for input, want := range map[string]string{
		"10.20.30.40:9345 10.20.30.41 10.20.31.40 10.20.30.0/24 203.0.113.9 10.20.30.40": "240.1.1.40:9345 240.1.1.41 240.1.2.40 240.1.1.0/24 248.0.1.9 240.1.1.40",
		"[2001:470:1:2::25]:443 2001:470:1:2::26 52:54:00:12:34:56":                      "[2001:db8:1:1::1]:443 2001:db8:1:1::2 02:00:00:00:00:01",
		"https://rancher.acme.com.cn:8443/ping db7.acme.com.cn db7 *.apps.acme.com.cn":   "https://rancher.domain-1.example:8443/ping host-1.domain-1.example host-1 *.apps.domain-1.example",
		"node-name: lab_platform1\nHostname_override [Lab-NODE02]":                       "node-name: host_1\nHostname_override [HOST-2]",
		"Sep 09 18:05:09 gateway rke2[1]: etcd-gateway is down":                          "Sep 09 18:05:09 host-1 rke2[1]: etcd-host-1 is down",
		"[wei@build7 ~]$ ls /home/wei; mail wei@acme.org":                                "[user-1@host-1 ~]$ ls /home/user-1; mail user-1@domain-1.example",
		"certificate is valid for gate, wall.acme.sh, not door":                          "certificate is valid for host-1, host-2.domain-1.example, not host-3",
		"用户名：zhaoliu，域名是 harbor.acme.cn。":                                                "用户名：user-1，域名是 harbor.domain-1.example。",
	} {
		if got := text(input); got != want {
			t.Errorf("want %s\n got %s", want, got)
		}
	}
}

// Text is cut and joined anywhere by terminals and by people.
func TestAnyScrapsOfTextAreTaken(t *testing.T) {
	whole := testdata(t, "configurations.txt") + testdata(t, "harmless.txt") + strings.Join(slices.Concat(revealing, awkward, passwordForms), "\n")
	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		var input string
		for range 1 + random.IntN(3) {
			at := random.IntN(len(whole))
			input += whole[at:min(len(whole), at+random.IntN(40))]
		}
		input = strings.ToValidUTF8(strings.ReplaceAll(input, "§", "zq1"), "")
		if output := text(input); !utf8.ValidString(output) {
			t.Fatalf("%q becomes %q", input, output)
		}
	}
}

func FuzzSecretsInJSON(f *testing.F) {
	for _, form := range passwordForms {
		f.Add(fmt.Sprintf(form, "Pass1word"))
	}
	f.Fuzz(func(t *testing.T, value string) {
		text(value)
		document, _ := json.Marshal(map[string]string{"token": value})
		var masked map[string]string
		if err := json.Unmarshal(SecretsInJSON(document, Known{}), &masked); err != nil || len(masked) != 1 {
			t.Fatalf("%v: %s", err, SecretsInJSON(document, Known{}))
		}
	})
}
