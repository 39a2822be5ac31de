package ignition

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

const clockSlack = 5 * time.Minute

// Roles are those of the machines still to boot. A running cluster needs neither bootstrap's certificates nor its file on the server.
func Roles(env probes.Env) []plan.Role { return rolesFor(env, env.Values[key.ClusterRunning] != "") }

func rolesFor(env probes.Env, running bool) []plan.Role {
	switch {
	case env.Values[key.Boot] == key.BootIsWorkers:
		return []plan.Role{plan.Worker}
	case running:
		return []plan.Role{plan.Master, plan.Worker}
	}
	return plan.Roles()
}

// Path is where the installer writes a role's file.
func Path(p *plan.Plan, role plan.Role) string {
	return filepath.Join(p.InstallFolder, string(role)+".ign")
}

// Read gives the installer's files of these roles, or what is wrong with one.
func Read(m machine.Machine, p *plan.Plan, roles ...plan.Role) (map[plan.Role]*File, []probes.Finding) {
	files := map[plan.Role]*File{}
	wrong := probes.Finding{Cause: cause.OCPIgnitionMixedUp}
	for _, role := range roles {
		text, err := m.ReadText(Path(p, role))
		if err != nil {
			return nil, []probes.Finding{probes.Unreadable(Path(p, role), err)}
		}
		file, fault := identify(p, role, text)
		// The machine gets the bytes as they are, and Ignition reads only plain UTF-8.
		if raw, err := m.ReadFile(Path(p, role)); file != nil && err == nil && !json.Valid(raw) {
			file, fault = nil, msg.IgnitionResaved
		}
		if files[role] = file; file == nil {
			wrong.Evidence = append(wrong.Evidence, probes.Evidence{Subject: string(role) + ".ign", Note: fault})
		}
	}
	if wrong.Evidence != nil {
		return nil, []probes.Finding{wrong}
	}
	return files, nil
}

// identify gives the file if it is for that role of this cluster, and otherwise says what it is.
func identify(p *plan.Plan, role plan.Role, text string) (*File, content.Message) {
	file, err := Parse(text)
	switch {
	case err != nil:
		return nil, msg.IgnitionNotIgnition(err.Error())
	case file.Role() == "" || len(file.Roots) == 0:
		return nil, msg.IgnitionNotTheInstallers
	case file.Role() != role:
		return nil, msg.IgnitionOtherRole(string(file.Role()))
	case role != plan.Bootstrap && file.Pointer.Hostname() != p.APIInt():
		return nil, msg.IgnitionOtherCluster(file.Pointer.Hostname(), p.APIInt())
	}
	return file, content.Message{}
}

// Examine checks the install folder: what the files can be made from or, once they are there, the files.
func Examine(ctx context.Context, env probes.Env, report *probes.Report) {
	report.About("install folder")
	p := plan.Load(env, report)
	if p == nil {
		return
	}
	if !slices.ContainsFunc(plan.Roles(), func(role plan.Role) bool { return exists(env.Machine, Path(p, role)) }) {
		examineSources(ctx, env.Machine, p, report)
		return
	}
	running := installer.ClusterRuns(ctx, env, p)
	if report.Flag(key.ClusterRunning, running); running {
		report.Check(probes.Pass, msg.IgnitionClusterRuns)
	}
	roles := rolesFor(env, running)
	files, faults := Read(env.Machine, p, roles...)
	for _, fault := range faults {
		report.Find(fault)
	}
	if files == nil {
		return
	}
	checkSpec(p, roles, files, report)
	if bootstrap := files[plan.Bootstrap]; bootstrap != nil {
		checkRun(env.Machine, p, files, report)
		CheckTime(env.Machine, bootstrap, report)
	}
}

func exists(m machine.Machine, path string) bool {
	_, err := m.Stat(path)
	return err == nil
}

func checkSpec(p *plan.Plan, roles []plan.Role, files map[plan.Role]*File, report *probes.Report) {
	wanted := "2."
	if p.AtLeast(FirstLive) {
		wanted = "3."
	}
	wrong := probes.Finding{Cause: cause.OCPInstallerVersion}
	for _, role := range roles {
		if spec := files[role].Spec; !strings.HasPrefix(spec, wanted) {
			wrong.Evidence = append(wrong.Evidence, probes.Evidence{Subject: string(role) + ".ign",
				Note: msg.IgnitionOtherSpec(spec, p.Version, wanted+"x")})
		}
	}
	if wrong.Evidence != nil {
		report.Find(wrong)
	} else {
		report.Check(probes.Pass, msg.IgnitionSpecFits(files[roles[0]].Spec, p.Version))
	}
}

// FirstLive is the first version with a live ISO and Ignition spec 3.
const FirstLive = "4.6"

func checkRun(m machine.Machine, p *plan.Plan, files map[plan.Role]*File, report *probes.Report) {
	bootstrap := files[plan.Bootstrap]
	var strays []probes.Evidence
	for _, role := range []plan.Role{plan.Master, plan.Worker} {
		if !files[role].SameRun(bootstrap) {
			strays = append(strays, probes.Evidence{Subject: string(role) + ".ign", Note: msg.IgnitionOtherRun})
		}
	}
	if fits, err := bootstrap.knowsAuthorityOf(m, p.Kubeconfig()); err != nil {
		report.Check(probes.CouldNotCheck, msg.IgnitionNoKubeconfig(err.Error()))
	} else if !fits {
		strays = append(strays, probes.Evidence{Subject: "auth/kubeconfig", Note: msg.IgnitionOtherRun})
	}
	if strays != nil {
		report.Find(probes.Finding{Cause: cause.OCPStaleInstallDir, Evidence: strays})
	} else {
		report.Check(probes.Pass, msg.IgnitionOneRun)
	}
}

func (f *File) knowsAuthorityOf(m machine.Machine, kubeconfig string) (bool, error) {
	text, err := m.ReadText(kubeconfig)
	if err != nil {
		return false, err
	}
	loaded, err := clientcmd.Load([]byte(text))
	if err != nil {
		return false, err
	}
	for _, cluster := range loaded.Clusters {
		authorities := trust.Parse(string(cluster.CertificateAuthorityData))
		for _, certificates := range f.Certificates {
			if share(authorities, certificates) {
				return true, nil
			}
		}
	}
	return false, nil
}

// Expiry is the finding for bootstrap's file once its time is up, and nil before.
func (f *File) Expiry(m machine.Machine) *probes.Finding {
	name, first := f.Earliest()
	if m.Now().Before(first.NotAfter) {
		return nil
	}
	return &probes.Finding{Cause: cause.OCPStaleInstallDir, Evidence: []probes.Evidence{{Subject: name,
		Note: msg.IgnitionExpired(installer.Deadline(first.NotAfter))}}}
}

// CheckTime goes by the certificates: a file's own time says nothing, since new files can hold old ones.
func CheckTime(m machine.Machine, bootstrap *File, report *probes.Report) {
	name, first := bootstrap.Earliest()
	left := first.NotAfter.Sub(m.Now())
	remaining := msg.IgnitionTimeLeft(strconv.Itoa(int(left.Hours())), strconv.Itoa(int(left.Minutes())%60), installer.Deadline(first.NotAfter))
	switch expiry := bootstrap.Expiry(m); {
	case expiry != nil:
		report.Find(*expiry)
	case first.NotBefore.Sub(m.Now()) > clockSlack:
		report.Find(probes.Finding{Cause: cause.TLSNotYetValid, Evidence: []probes.Evidence{{Subject: name,
			Note: msg.IgnitionFromTheFuture(installer.Deadline(first.NotBefore))}}})
	case left < installer.NeededLife:
		report.Find(probes.Finding{Cause: cause.OCPIgnitionAgeing, Detail: []content.Message{remaining}})
	default:
		report.Check(probes.Pass, remaining)
	}
}
