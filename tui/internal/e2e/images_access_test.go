package e2e

import (
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"heeler/tui/internal/lab/registry"
	"heeler/tui/internal/lab/standin"
)

func TestImagesNamesWhatKeepsItOutOfTheRegistry(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	r.Load("amd64", imagesOfRancher...)
	fails := func(cause string, settings ...string) document {
		t.Helper()
		return u.json(1, u.imagesRun(imagesOfRancher, settings...)...).open(cause).says("No image was looked up")
	}
	fails("registry.untrusted-ca", "registry="+r.Address).says("Example Company CA")
	fails("registry.untrusted-ca", imagesAccess(r, "ca="+u.write("other.pem", standin.NewCA(t, "Other").PEM()))...).says("is not the CA")
	block, _ := pem.Decode([]byte(r.CA.PEM()))
	fails("registry.ca-unusable", imagesAccess(r, "ca="+u.write("ca.cer", string(block.Bytes)))...)
	fails("heeler.file-unreadable", imagesAccess(r, "ca=nowhere.pem")...)
	fails("registry.unauthorized", "registry="+r.Address, "ca="+r.CAFile).says("wants a login")
	fails("registry.unauthorized", imagesAccess(r, "password=not-this-one")...).says("refuses the user").neverSays("not-this-one")
	fails("tls.hostname-mismatch", imagesAccess(r, "registry="+strings.Replace(r.Address, "127.0.0.1", "localhost", 1))...)
	fails("registry.bad-answer", imagesAccess(r, "registry=http://"+r.Address)...)
	fails("net.refused", "registry="+standin.FreeAddress(t))
	fails("tls.expired", imagesAccess(registry.Start(t, registry.Options{Certificate: []standin.Option{standin.ValidFor(-2*time.Hour, -time.Hour)}}))...)
	fails("tls.no-san", imagesAccess(registry.Start(t, registry.Options{Certificate: []standin.Option{standin.WithoutSAN}}))...)
	page := r.Front(func(w http.ResponseWriter, _ *http.Request) bool {
		_, _ = io.WriteString(w, "<html>Sign in</html>")
		return true
	})
	fails("registry.bad-answer", imagesAccess(r, "registry="+page)...).says("a web page")

	windows := u.write("windows.pem", "\ufeff  "+strings.ReplaceAll(r.CA.PEM(), "\n", "\r\n  "))
	u.json(0, u.imagesRun(imagesOfRancher, imagesAccess(r, "ca="+windows)...)...).open()

	// The name is resolved by nobody: it goes to the proxy, which refuses.
	u.env = append(u.env, "HTTPS_PROXY=http://"+standin.StartRefusingProxy(t, http.StatusForbidden))
	fails("registry.proxy-in-the-way", "registry=harbor.invalid")
}

func TestImagesSendsNoPasswordOverPlainHTTPUnasked(t *testing.T) {
	t.Parallel()
	open, closed, u := registry.Start(t, registry.Options{Plain: true, Open: true}), registry.Start(t, registry.Options{Plain: true}), newUser(t)
	open.Load("amd64", imagesOfRancher[1:]...)
	closed.Load("amd64", imagesOfRancher...)
	u.json(1, u.imagesRun(imagesOfRancher, "registry="+open.Address)...).open("registry.plain-http", "registry.image-missing")
	u.json(1, u.imagesRun(imagesOfRancher, imagesAccess(closed)...)...).open("registry.plain-http").says("No image was looked up", "http://"+closed.Address)
	u.json(0, u.imagesRun(imagesOfRancher, imagesAccess(closed, "registry=http://"+closed.Address)...)...).open().says("over plain HTTP")
	file := u.write("registries.yaml", fmt.Sprintf("mirrors:\n  %q:\n    endpoint:\n      - http://%[1]s\n", open.Address))
	u.json(0, u.imagesRun(imagesOfRancher[1:], "registry="+open.Address, "registries="+file)...).open()
}

func TestImagesTellsForbiddenFromMissingWithTokens(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{TokenHost: "127.0.0.1"}), newUser(t)
	r.Load("amd64", "public/a:1", "rancher/b:1", "private/c:1")
	list := []string{"public/a:1", "public/absent:1", "rancher/b:1", "private/c:1"}
	u.json(1, u.imagesRun(list, "registry="+r.Address, "ca="+r.CAFile)...).imagesNamed("registry.unauthorized", r.Address, "rancher/b:1", "private/c:1").says("wants a login")
	u.json(1, append(u.imagesRun(list, imagesAccess(r, "missing-list=m.txt")...), "--yes")...).says("1 of 4 could not be looked up").
		imagesNamed("registry.unauthorized", r.Address, "private/c:1").imagesNamed("registry.image-missing", r.Address, "public/absent:1")
	imagesFileHas(t, u.home+"/m.txt", "public/absent:1")

	u.open("run", "images", "--set", "registry="+r.Address, "--set", "ca="+r.CAFile).choose("I have none").sees("Unless the project is public")

	// This registry shows no catalogue, as Harbor does not.
	u.json(1, u.imagesRun(list[2:3], imagesAccess(r, "registry="+r.Address+"/rancher")...)...).open("registry.image-missing", "images.other-project")

	// Many tries of a wrong password would lock the account.
	before := r.TokenRequests.Load()
	u.json(1, u.imagesRun(list, imagesAccess(r, "password=not-this-one")...)...).open("registry.unauthorized").says("No image was looked up")
	if tries := r.TokenRequests.Load() - before; tries != 1 {
		t.Errorf("a wrong password was tried %d times", tries)
	}
}

func TestImagesShowsTheClientCertificateOfRegistriesYAML(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{Open: true, Mutual: true}), newUser(t)
	r.Load("amd64", imagesOfRancher[0])
	with := func(status int, certificate, key string) document {
		t.Helper()
		file := u.write("registries.yaml", fmt.Sprintf("configs:\n  %q:\n    tls: {ca_file: %q, cert_file: %q, key_file: %q}\n", r.Address, r.CAFile, certificate, key))
		return u.json(status, u.imagesRun(imagesOfRancher[:1], "registry="+r.Address, "registries="+file)...)
	}
	own, stranger := r.ClientCertificate(), standin.SelfSigned(t, "stranger").File()
	certificate := u.write("node.crt", own.PEM())
	with(0, certificate, u.write("node.key", own.KeyPEM())).open()
	with(1, "", "").open("registry.client-certificate")
	with(1, stranger, stranger).open("registry.client-certificate")
	with(1, certificate, stranger).open("registry.client-certificate").says("does not match")
	with(1, certificate, u.home+"/absent.key").open("heeler.file-unreadable").says("absent.key")
}

func TestImagesLogsInWithAnIdentityToken(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{TokenHost: "127.0.0.1"}), newUser(t)
	r.Load("amd64", imagesOfRancher[0])
	with := func(status int, key, text string) document {
		t.Helper()
		return u.json(status, u.imagesRun(imagesOfRancher[:1], "registry="+r.Address, "ca="+r.CAFile, key+"="+u.write(key, text))...)
	}
	const registries = "configs:\n  %q:\n    auth: {identity_token: %q}\n"
	with(0, "auth-file", fmt.Sprintf(`{"auths": {%q: {"identitytoken": %q}}}`, r.Address, registry.IdentityToken)).open().neverSays(registry.IdentityToken)
	with(0, "registries", fmt.Sprintf(registries, r.Address, registry.IdentityToken)).says("Logged in with").neverSays(registry.IdentityToken)
	with(1, "registries", fmt.Sprintf(registries, r.Address, "one-that-ran-out")).finding("registry.unauthorized")
}

func TestImagesWithoutAListTriesTheLoginAndResumesInChinese(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	u.open("run", "images", "--lang", "zh", "--set", "ca="+r.CAFile).sees("镜像仓库的地址").enter(r.Address).choose("没有清单，只测试").
		sees("要求登录").choose("登录").sees("用户名：").enter(registry.Username).sees("密码（").enter(registry.Password).
		sees("已登录", "未查询任何镜像", "› 结束").press("q").sees("exit status")
	u.open("resume", "--lang", "zh").sees("› 输入 "+registry.Username+" 的密码").press("Enter").sees("密码（").enter(registry.Password).sees("已登录", "› 结束")
}

func TestImagesContactsNoTokenServiceOrStorageThatWasNotNamed(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{TokenHost: "localhost"}), newUser(t)
	r.Load("amd64", imagesOfRancher...)
	before := r.TokenRequests.Load()
	u.json(1, u.imagesRun(imagesOfRancher, imagesAccess(r)...)...).open("registry.other-host").says("localhost")
	if r.TokenRequests.Load() != before {
		t.Fatal("the token service was contacted")
	}
	u.open(u.imagesRun(imagesOfRancher, imagesAccess(r)...)...).choose("Let heeler contact localhost").sees("these hosts too").press("Enter").sees("All images are there")

	r = registry.Start(t, registry.Options{})
	r.Load("amd64", imagesOfRancher...)
	var requests, logins atomic.Int64
	_, port, _ := net.SplitHostPort(r.Front(func(_ http.ResponseWriter, request *http.Request) bool {
		if requests.Add(1); request.Header.Get("Authorization") != "" {
			logins.Add(1)
		}
		request.URL.Path = strings.TrimPrefix(request.URL.Path, "/bucket")
		request.SetBasicAuth(registry.Username, registry.Password)
		return false
	}))
	front := r.Front(func(w http.ResponseWriter, request *http.Request) bool {
		isBlob := strings.Contains(request.URL.Path, "/blobs/")
		if isBlob {
			http.Redirect(w, request, "https://localhost:"+port+"/bucket"+request.URL.Path+"?signature=abcdef", http.StatusTemporaryRedirect)
		}
		return isBlob
	})
	u.json(0, u.imagesRun(imagesOfRancher, imagesAccess(r, "registry="+front, "layers=yes")...)...).open("registry.other-host").says("architecture of 4 could not be read").neverSays("abcdef")
	if requests.Load() != 0 {
		t.Fatal("the storage was contacted")
	}
	u.json(1, u.imagesRun(imagesOfRancher, imagesAccess(r, "registry="+front, "also-contact=localhost", "architecture=arm64")...)...).open("registry.wrong-architecture")
	if requests.Load() != 4 || logins.Load() != 0 {
		t.Fatalf("the storage got %d requests, %d with the login", requests.Load(), logins.Load())
	}
}

func TestImagesBacksOffAndNeverCallsAnUnansweredImageMissing(t *testing.T) {
	t.Parallel()
	r, u := registry.Start(t, registry.Options{}), newUser(t)
	list := imagesNumbered("rancher/image", 30)
	r.Load("amd64", list...)

	limited := standin.FreeAddress(t)
	standin.StartNginx(t, limited, fmt.Sprintf("limit_req_zone $binary_remote_addr zone=all:1m rate=50r/s;\nserver {\nlisten %s ssl;\nssl_certificate %s;\nssl_certificate_key %[2]s;\n"+
		"location / {\nlimit_req zone=all burst=5 nodelay;\nlimit_req_status 429;\nproxy_pass https://%s;\n}\n}", limited, r.CA.Issue("127.0.0.1").File(), r.Address))
	u.json(0, u.imagesRun(list, imagesAccess(r, "registry="+limited)...)...).open()

	// answering lets the first requests through, and gives the others to answer.
	answering := func(status int, list []string, answer func(w http.ResponseWriter, n int64) bool) document {
		t.Helper()
		var requests atomic.Int64
		front := r.Front(func(w http.ResponseWriter, request *http.Request) bool {
			return request.URL.Path != "/v2/" && answer(w, requests.Add(1))
		})
		return u.json(status, u.imagesRun(list, imagesAccess(r, "registry="+front)...)...)
	}
	refuse := func(w http.ResponseWriter, status int, wait string) bool {
		w.Header().Set("Retry-After", wait)
		w.WriteHeader(status)
		return true
	}
	var refused atomic.Int64
	answering(0, list[:1], func(w http.ResponseWriter, n int64) bool {
		if n > 1 && time.Since(time.Unix(0, refused.Load())) < time.Second {
			t.Error("heeler did not wait as long as it was told to")
		}
		return n == 1 && refused.CompareAndSwap(0, time.Now().UnixNano()) && refuse(w, http.StatusTooManyRequests, "1")
	}).open()
	answering(1, list, func(w http.ResponseWriter, _ int64) bool { return refuse(w, http.StatusTooManyRequests, "3600") }).open("registry.rate-limited").says("30 of 30 could not")
	answering(0, list, func(w http.ResponseWriter, n int64) bool { return n < 3 && refuse(w, http.StatusBadGateway, "") }).open()
	answering(1, list, func(w http.ResponseWriter, _ int64) bool { return refuse(w, http.StatusInternalServerError, "") }).open("registry.bad-answer").says("500")
	answering(1, list, func(http.ResponseWriter, int64) bool { panic(http.ErrAbortHandler) }).says("30 of 30 could not").neverSays("registry.image-missing")
}

// The baseline makes one request an image on one kept connection, as many as heeler does for any architecture.
// To know the architecture, heeler makes two. With no distance at all, what remains is the registry's own work.
func BenchmarkImages600At50ms(b *testing.B) {
	const roundTrip = 50 * time.Millisecond
	list := imagesNumbered("rancher/image", 600)
	for _, kind := range []struct {
		name    string
		options registry.Options
	}{{"password", registry.Options{}}, {"token", registry.Options{TokenHost: "127.0.0.1", TokenDelay: roundTrip}}} {
		r := registry.Start(b, kind.options)
		r.Load("amd64", list...)
		distant := r.Distant(roundTrip)
		for _, architecture := range []string{"amd64", "any"} {
			b.Run("heeler-"+kind.name+"-"+architecture, func(b *testing.B) {
				u := newUser(b)
				for b.Loop() {
					result := u.json(0, u.imagesRun(list, imagesAccess(r, "registry="+distant, "architecture="+architecture)...)...).says("(600)")
					reportMemory(b, result.outcome)
					b.ReportMetric((result.state.UserTime() + result.state.SystemTime()).Seconds(), "cpu-s")
				}
			})
		}
		if kind.options.TokenHost == "" {
			b.Run("heeler-no-distance", func(b *testing.B) {
				u := newUser(b)
				for b.Loop() {
					u.json(0, u.imagesRun(list, imagesAccess(r)...)...).says("(600)")
				}
			})
			b.Run("one-after-another", func(b *testing.B) {
				for b.Loop() {
					for _, image := range list {
						must(b, r.Head(distant, image))
					}
				}
			})
		}
	}
}

func TestImagesWarnsOfACertificateThatExpiresSoon(t *testing.T) {
	t.Parallel()
	r := registry.Start(t, registry.Options{Certificate: []standin.Option{standin.ValidFor(-time.Hour, 48*time.Hour)}})
	r.Load("amd64", imagesOfRancher...)
	u := newUser(t)
	u.json(0, u.imagesRun(imagesOfRancher, imagesAccess(r)...)...).open("tls.expiring").neverSays("tls-rancher-ingress")
}
