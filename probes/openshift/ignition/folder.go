package ignition

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"maps"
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
	"heeler/probes/openshift/stage"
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

// Read gives the installer's files of these roles, or what is wrong with them.
func Read(m machine.Machine, p *plan.Plan, roles ...plan.Role) (map[plan.Role]*File, []probes.Finding) {
	files := map[plan.Role]*File{}
	wrong := probes.Finding{Cause: cause.OCPIgnitionMixedUp, Object: probes.File(p.InstallFolder)}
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
var Examine = plan.Probe("install folder", func(ctx context.Context, env probes.Env, p *plan.Plan, report *probes.Report) {
	entries, err := env.Machine.ReadDir(p.InstallFolder)
	if err != nil && !machine.IsAbsent(err) {
		report.Block(probes.Unreadable(p.InstallFolder, err))
		return
	}
	if !slices.ContainsFunc(plan.Roles(), func(role plan.Role) bool { return has(entries, string(role)+".ign") }) {
		program, version := InspectInstaller(ctx, env.Machine, p)
		sources{entries, program, version}.report(p, report)
		return
	}
	running := installer.ClusterRuns(ctx, env, p)
	if report.Flag(key.ClusterRunning, running); running {
		report.Check(probes.Pass, msg.IgnitionClusterRuns)
	}
	roles := rolesFor(env, running)
	files, faults := Read(env.Machine, p, roles...)
	if stage.Report(report, faults); files == nil {
		return
	}
	checkSpec(p, roles, files, report)
	if bootstrap := files[plan.Bootstrap]; bootstrap != nil {
		authorities, err := readAuthorities(env.Machine, p.Kubeconfig())
		checkRun(p, files, authorities, err, report)
		CheckTime(p, bootstrap, env.Machine.Now(), report)
	}
})

func checkSpec(p *plan.Plan, roles []plan.Role, files map[plan.Role]*File, report *probes.Report) {
	wanted := "2."
	if p.AtLeast(FirstLive) {
		wanted = "3."
	}
	wrong := probes.Finding{Cause: cause.OCPInstallerVersion, Object: probes.File(p.InstallFolder)}
	for _, role := range roles {
		if spec := files[role].Spec; !strings.HasPrefix(spec, wanted) {
			wrong.Evidence = append(wrong.Evidence, probes.Evidence{Subject: string(role) + ".ign",
				Note: msg.IgnitionOtherSpec(spec, p.Version, wanted+"x")})
		}
	}
	stage.Report(report, stage.Seen(wrong), msg.IgnitionSpecFits(files[roles[0]].Spec, p.Version))
}

// FirstLive is the first version with a live ISO and Ignition spec 3.
const FirstLive = "4.6"

// checkRun takes the CAs of the folder's kubeconfig, or the error of reading them.
func checkRun(p *plan.Plan, files map[plan.Role]*File, authorities []*x509.Certificate, err error, report *probes.Report) {
	bootstrap := files[plan.Bootstrap]
	var strays []probes.Evidence
	for _, role := range []plan.Role{plan.Master, plan.Worker} {
		if !files[role].SameRun(bootstrap) {
			strays = append(strays, probes.Evidence{Subject: string(role) + ".ign", Note: msg.IgnitionOtherRun})
		}
	}
	if err != nil {
		report.Check(probes.CouldNotCheck, msg.IgnitionNoKubeconfig(err.Error()))
	} else if !share(authorities, slices.Concat(slices.Collect(maps.Values(bootstrap.Certificates))...)) {
		strays = append(strays, probes.Evidence{Subject: "auth/kubeconfig", Note: msg.IgnitionOtherRun})
	}
	stage.Report(report, stage.Seen(probes.Finding{Cause: cause.OCPStaleInstallDir, Object: probes.File(p.InstallFolder), Evidence: strays}), msg.IgnitionOneRun)
}

func readAuthorities(m machine.Machine, kubeconfig string) (authorities []*x509.Certificate, err error) {
	text, err := m.ReadText(kubeconfig)
	if err != nil {
		return nil, err
	}
	loaded, err := clientcmd.Load([]byte(text))
	if err != nil {
		return nil, err
	}
	for _, cluster := range loaded.Clusters {
		authorities = append(authorities, trust.Parse(string(cluster.CertificateAuthorityData))...)
	}
	return authorities, nil
}

// Expiry is the evidence that the time of bootstrap's file is up, and nil before.
func (f *File) Expiry(now time.Time) []probes.Evidence {
	name, first := f.Earliest()
	if now.Before(first.NotAfter) {
		return nil
	}
	return []probes.Evidence{{Subject: name, Note: msg.IgnitionExpired(installer.Deadline(first.NotAfter))}}
}

// CheckTime goes by the certificates: a file's own time says nothing, since new files can hold old ones.
func CheckTime(p *plan.Plan, bootstrap *File, now time.Time, report *probes.Report) {
	name, first := bootstrap.Earliest()
	left := first.NotAfter.Sub(now)
	remaining := msg.IgnitionTimeLeft(strconv.Itoa(int(left.Hours())), strconv.Itoa(int(left.Minutes())%60), installer.Deadline(first.NotAfter))
	switch expiry := bootstrap.Expiry(now); {
	case expiry != nil:
		report.Find(probes.Finding{Cause: cause.OCPStaleInstallDir, Object: probes.File(p.InstallFolder), Evidence: expiry})
	case first.NotBefore.Sub(now) > clockSlack:
		report.Find(probes.Finding{Cause: cause.TLSNotYetValid, Object: probes.ThisHost(), Evidence: []probes.Evidence{{Subject: name,
			Note: msg.IgnitionFromTheFuture(installer.Deadline(first.NotBefore))}}})
	case left < installer.NeededLife:
		report.Find(probes.Finding{Cause: cause.OCPIgnitionAgeing, Object: probes.File(p.InstallFolder), Detail: []content.Message{remaining}})
	default:
		report.Check(probes.Pass, remaining)
	}
}
