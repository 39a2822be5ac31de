package e2e

import (
	"strings"
	"testing"
	"time"

	"heeler/tui/internal/lab/standin"
)

func TestRancherCertificateFilesAreHeldAgainstEachOther(t *testing.T) {
	t.Parallel()
	root := standin.NewCA(t, "Corp Root CA")
	issuing := root.Intermediate("Corp Issuing CA")
	good, own := issuing.Issue(rancherName), standin.SelfSigned(t, rancherName)
	windows := func(text string) string {
		return "\ufeffBag Attributes\r\n" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n\r\n"
	}
	indented := func(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\u00a0\n  ") }
	for name, test := range map[string]struct{ certificate, key, ca, cause, says string }{
		"in order":            {good.PEM(), good.KeyPEM(), root.PEM(), "", "root CA Corp Root CA"},
		"saved on Windows":    {windows(good.PEM()), windows(good.KeyPEM()), windows(root.PEM()), "", "root CA Corp Root CA"},
		"copied from a page":  {indented(good.PEM()), indented(good.KeyPEM()), indented(root.PEM()), "", "root CA Corp Root CA"},
		"reversed and run on": {root.PEM() + issuing.PEM() + good.Alone().PEM(), good.KeyPEM(), "", "", "wrong order"},
		"all in one file":     {good.KeyPEM() + good.PEM() + "\n" + root.PEM(), "", "", "", "Its key is"},
		"self-signed":         {own.PEM(), own.KeyPEM(), "", "", "root CA " + rancherName},
		"no SAN":              {root.Issue(rancherName, standin.WithoutSAN).PEM(), "", "", "tls.no-san", "DNS:" + rancherName},
		"binary":              {"\x30\x82\x00\x01", "", "", "tls.file-unusable", "-inform der"},
		"no CA":               {good.PEM(), "", "", "tls.ca-mismatch", "Corp Root CA is needed"},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			arguments := []string{"run", "rancher-certificate", "--set", "rancher-host=" + rancherName}
			for key, text := range map[string]string{"tls-certificate": test.certificate, "tls-key": test.key, "tls-ca": test.ca} {
				if text != "" {
					arguments = append(arguments, "--set", key+"="+u.write(key+"/file", text))
				}
			}
			if test.cause == "" {
				u.json(0, arguments...).open().says(test.says).neverSays("BEGIN PRIVATE")
			} else {
				u.json(1, arguments...).open(test.cause).says(test.says).neverSays("BEGIN PRIVATE")
			}
		})
	}
}

func TestRancherCertificateWarnsOfWhatExpiresSoon(t *testing.T) {
	t.Parallel()
	tomorrow := standin.ValidFor(-time.Hour, 25*time.Hour)
	root, oldRoot := standin.NewCA(t, "Corp Root CA"), standin.NewCA(t, "Old Root CA", tomorrow)
	check := func(certificate standin.Certificate, cas string) document {
		t.Helper()
		u := newUser(t)
		return u.json(0, "run", "rancher-certificate", "--set", "rancher-host="+rancherName,
			"--set", "tls-certificate="+u.write("a/server.crt", certificate.PEM()), "--set", "tls-ca="+u.write("b/ca.crt", cas))
	}
	check(root.Issue(rancherName, tomorrow), root.PEM()).open("tls.expiring").says("1 day left").neverSays("and valid until")
	check(root.Intermediate("Old CA", tomorrow).Issue(rancherName), root.PEM()).open("tls.expiring").says("Old CA", "same key")
	check(oldRoot.Issue(rancherName), oldRoot.PEM()+"\n"+oldRoot.Renewed().PEM()).open()

	u := newUser(t)
	u.write("a-old.crt", root.Issue(rancherName, tomorrow).PEM())
	u.write("b-new.crt", root.Issue(rancherName).PEM())
	u.write("root.crt", root.PEM())
	u.json(0, "run", "rancher-certificate", "--set", "rancher-host="+rancherName).open()
}

func TestRancherOffersTheCertificateInTheCurrentFolder(t *testing.T) {
	t.Parallel()
	newUser(t).json(2, "run", "rancher-certificate", "--set", "rancher-host="+rancherName, "--set", "tls-certificate=absent.crt").open("heeler.file-unreadable")
	u := newUser(t)
	u.write("a.crt", standin.SelfSigned(t, "www.corp.test").PEM())
	own := standin.SelfSigned(t, rancherName)
	u.write("b.crt", own.PEM()+"\n"+own.KeyPEM())
	u.open("run", "rancher-certificate").sees("DNS name").enter(rancherName).sees("The certificate for").press("Enter").sees("It leads to the root CA " + rancherName)
}
