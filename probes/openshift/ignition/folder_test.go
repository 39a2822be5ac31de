package ignition

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster/clustertest"
	"heeler/probes/internal/trust"
	"heeler/probes/machine/machinetest"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
	"heeler/probes/openshift/plan/plantest"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// run is the text of one installer run's files, and its CA.
func run(t *testing.T) (map[plan.Role]string, []*x509.Certificate) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: now, NotAfter: now.Add(24 * time.Hour)}
	der, err := x509.CreateCertificate(nil, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	source := `{"source": "data:;base64,` + base64.StdEncoding.EncodeToString(ca) + `"}`
	texts := map[plan.Role]string{plan.Bootstrap: `{"ignition": {"version": "3.2.0"}, "storage": {"files": [{"path": "` + tlsFolder + rootCA + `", "contents": ` + source + `}]}}`}
	for _, role := range []plan.Role{plan.Master, plan.Worker} {
		texts[role] = fmt.Sprintf(`{"ignition": {"version": "3.2.0", "config": {"merge": [{"source": "https://api-int.ocp4.example.test:22623/config/%s"}]},
			"security": {"tls": {"certificateAuthorities": [%s]}}}}`, role, source)
	}
	return texts, trust.Parse(string(ca))
}

func TestFilesAreJudgedByWhatTheyHold(t *testing.T) {
	const folder = " File//srv/install"
	p := plantest.New(t)
	fresh, ca := run(t)
	other, otherCA := run(t)
	for name, c := range map[string]struct {
		role        plan.Role
		text        string
		authorities []*x509.Certificate
		age         time.Duration
		want        string
	}{
		"fresh":                {"", "", ca, time.Hour, "pass; pass; pass"},
		"ageing":               {"", "", ca, 13 * time.Hour, "ocp.ignition-ageing" + folder},
		"expired":              {"", "", ca, 24 * time.Hour, "ocp.stale-install-dir" + folder},
		"from the future":      {"", "", ca, -time.Hour, "tls.not-yet-valid Host"},
		"another's kubeconfig": {"", "", otherCA, 0, "ocp.stale-install-dir" + folder},
		"another run":          {plan.Worker, other[plan.Worker], ca, 0, "ocp.stale-install-dir" + folder},
		"another role":         {plan.Master, fresh[plan.Worker], ca, 0, "ocp.ignition-mixed-up" + folder},
		"another cluster":      {plan.Master, strings.Replace(fresh[plan.Master], "ocp4.", "old.", 1), ca, 0, "ocp.ignition-mixed-up" + folder},
		"cut short":            {plan.Bootstrap, fresh[plan.Bootstrap][:200], ca, 0, "ocp.ignition-mixed-up" + folder},
		"not the installer's":  {plan.Bootstrap, `{"ignition": {"version": "3.2.0"}}`, ca, 0, "ocp.ignition-mixed-up" + folder},
		"another spec":         {plan.Master, strings.Replace(fresh[plan.Master], "3.2.0", "2.2.0", 1), ca, 0, "ocp.installer-version" + folder},
	} {
		texts := map[string]string{}
		for role, text := range fresh {
			if texts[Path(p, role)] = text; role == c.role {
				texts[Path(p, role)] = c.text
			}
		}
		files, faults := Read(machinetest.New(texts), p, plan.Roles()...)
		report := clustertest.Found(faults...)
		if files != nil {
			checkSpec(p, plan.Roles(), files, report)
			checkRun(p, files, c.authorities, nil, report)
			CheckTime(p, files[plan.Bootstrap], now.Add(c.age), report)
		}
		clustertest.Want(t, name, report, c.want)
	}
}

func TestAServedFileMustBeTheSame(t *testing.T) {
	fresh, _ := run(t)
	other, _ := run(t)
	file, _ := Parse(fresh[plan.Worker])
	for text, want := range map[string]content.Message{
		fresh[plan.Worker] + "\n": {}, other[plan.Worker]: msg.IgnitionEarlierRun, fresh[plan.Master]: msg.IgnitionOtherRole("master"),
		strings.Replace(fresh[plan.Worker], "3.2.0", "3.1.0", 1): msg.IgnitionDiffers,
	} {
		if got := difference(plantest.New(t), plan.Worker, file, text); got.ID != want.ID {
			t.Errorf("got %q, want %q", got.ID, want.ID)
		}
	}
}

func TestWhatTheFilesCanBeMadeFrom(t *testing.T) {
	for _, c := range []struct{ names, program, version, want string }{
		{"install-config.yaml", "/bin/i", "4.16.20", "pass"},
		{"manifests " + installer.State, "/bin/i", "4.16.20", "pass"},
		{"", "/bin/i", "4.16.20", "ocp.ignition-no-source File//srv/install"},
		{"install-config.yaml " + installer.State, "/bin/i", "4.16.20", "ocp.stale-install-dir File//srv/install"},
		{"manifests", "/bin/i", "4.16.2", "ocp.installer-version File//bin/i"},
		{"manifests", "/bin/i", "", "could-not-check"},
		{"manifests", "", "", "warn"},
	} {
		folder := fstest.MapFS{}
		for name := range strings.FieldsSeq(c.names) {
			folder[name] = &fstest.MapFile{}
		}
		entries, _ := folder.ReadDir(".")
		report := &probes.Report{}
		sources{entries, c.program, c.version}.report(plantest.New(t), report)
		clustertest.Want(t, fmt.Sprint(c), report, c.want)
	}
}
