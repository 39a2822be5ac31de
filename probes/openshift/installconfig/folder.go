package installconfig

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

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

const schedulerName = "manifests/cluster-scheduler-02-config.yml"

// Phase is the last thing that the installer made in its folder.
type Phase string

// The phases. Each consumes the files of the one before.
const (
	Empty     Phase = "empty"
	Manifests Phase = key.OCPConfigPhaseIsManifests
	Ignition  Phase = key.OCPConfigPhaseIsIgnition
)

// Made says what a folder that is not Empty holds.
func (p Phase) Made(folder string) content.Message {
	if p == Ignition {
		return msg.OCPHasIgnition(folder)
	}
	return msg.OCPHasManifests(folder)
}

// Folder is the installer's.
type Folder struct {
	Phase Phase
	// Leftovers show that an earlier run would leak into the next.
	Leftovers  []probes.Evidence
	Unreadable error

	state state
	// aside is where the folder would be moved to, and scheduler that manifest's text if it could be read.
	aside, scheduler string
}

// state is what matters of the installer's hidden file, which holds every asset under its Go type's name.
type state struct {
	InstallConfig struct{ File assetFile }       `json:"*installconfig.InstallConfig"`
	Manifests     struct{ FileList []assetFile } `json:"*manifests.Manifests"`
	Bootstrap     *struct{}                      `json:"*bootstrap.Bootstrap"`
	// expires is when its first certificate does, and zero if it has none.
	expires time.Time
}

type assetFile struct {
	Filename string
	Data     []byte
}

func exists(m machine.Machine, path string) bool {
	_, err := m.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// PhaseOf goes by the visible files alone.
func PhaseOf(m machine.Machine, p *plan.Plan) Phase {
	switch in := func(name string) bool { return exists(m, filepath.Join(p.InstallFolder, name)) }; {
	case in("bootstrap.ign") || in("master.ign") || in("worker.ign"):
		return Ignition
	case in("manifests"):
		return Manifests
	}
	return Empty
}

// ReadFolder never trusts a file's time: new files can carry old certificates.
func ReadFolder(m machine.Machine, p *plan.Plan) Folder {
	f := Folder{Phase: PhaseOf(m, p), aside: SetAside(m, p)}
	f.scheduler, _ = m.ReadText(SchedulerPath(p))
	left := func(name string, note content.Message) {
		f.Leftovers = append(f.Leftovers, probes.Evidence{Subject: name, Note: note})
	}
	text, err := m.ReadText(filepath.Join(p.InstallFolder, installer.State))
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		f.Unreadable = err
	case f.state.read(text) != nil:
		left(installer.State, msg.OCPFolderDamaged)
	case f.Phase == Ignition:
	case !f.state.expires.IsZero() && f.state.expires.Sub(m.Now()) < installer.NeededLife:
		left(installer.State, msg.OCPFolderOldCertificates(installer.Deadline(f.state.expires)))
	case f.state.Bootstrap != nil || f.Phase == Empty:
		left(installer.State, msg.OCPFolderEarlierRun)
	}
	if f.Phase != Empty && exists(m, Placed(p)) {
		left(Name, msg.OCPFolderMixed)
	}
	if f.Phase != Ignition && exists(m, p.Kubeconfig()) {
		left("auth/kubeconfig", msg.OCPFolderEarlierLogin)
	}
	return f
}

func (s *state) read(text string) error {
	var assets map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal([]byte(text), &assets), json.Unmarshal([]byte(text), s)); err != nil {
		return err
	}
	for name, asset := range assets {
		var pair struct{ CertRaw []byte }
		if !strings.HasPrefix(name, "*tls.") || json.Unmarshal(asset, &pair) != nil {
			continue
		}
		for _, certificate := range trust.Parse(string(pair.CertRaw)) {
			if s.expires.IsZero() || certificate.NotAfter.Before(s.expires) {
				s.expires = certificate.NotAfter
			}
		}
	}
	return nil
}

// SetAside is the first free name beside the installer's folder.
func SetAside(m machine.Machine, p *plan.Plan) string {
	for n := 1; ; n++ {
		path := p.InstallFolder + ".old-" + strconv.Itoa(n)
		if _, err := m.Lstat(path); err != nil {
			return path
		}
	}
}

func (f Folder) stale(p *plan.Plan) probes.Finding {
	return probes.Finding{Cause: cause.OCPStaleInstallDir, Object: probes.File(p.InstallFolder), Evidence: f.Leftovers, Values: content.Values{key.Path: p.InstallFolder, key.SetAside: f.aside}}
}

// examineConsumed checks what the installer really took, which need not be what any file now says.
func (f Folder) examineConsumed(in Inputs, p *plan.Plan, rules plan.Rules, now time.Time, report *probes.Report) {
	report.Check(probes.Pass, f.Phase.Made(p.InstallFolder))
	var consumed *config
	if err := yaml.Unmarshal(f.state.InstallConfig.File.Data, &consumed); err != nil || consumed == nil {
		report.Check(probes.CouldNotCheck, msg.OCPFolderNoState)
	} else {
		findings := stage.About(probes.File(p.InstallFolder), consumed.check(in, p, rules))
		for i := range findings {
			findings[i].Detail = append(findings[i].Detail, msg.OCPFolderConsumed)
		}
		report.Flag(key.OCPConsumedWrong, slices.ContainsFunc(findings, func(f probes.Finding) bool { return f.Severity != content.Warn }))
		stage.Report(report, findings, msg.OCPFolderConsumedRight)
	}
	if f.Phase == Ignition && !f.state.expires.IsZero() && now.After(f.state.expires) {
		f.Leftovers = []probes.Evidence{{Subject: installer.State, Note: msg.OCPFolderOldCertificates(installer.Deadline(f.state.expires))}}
		finding := f.stale(p)
		finding.Severity, finding.Detail = content.Warn, []content.Message{msg.OCPFolderUnlessInstalled}
		report.Find(finding)
	}
	f.checkScheduler(p, report)
}

// SchedulerPath is the manifest that says whether masters run ordinary pods.
func SchedulerPath(p *plan.Plan) string { return filepath.Join(p.InstallFolder, schedulerName) }

func (f Folder) checkScheduler(p *plan.Plan, report *probes.Report) {
	text := f.scheduler
	for _, file := range f.state.Manifests.FileList {
		if f.Phase == Ignition && file.Filename == schedulerName {
			text = string(file.Data)
		}
	}
	var scheduler struct {
		Kind string
		Spec struct{ MastersSchedulable bool }
	}
	want := strconv.FormatBool(p.MastersSchedulable())
	switch err := yaml.Unmarshal([]byte(text), &scheduler); {
	case err != nil || scheduler.Kind != "Scheduler":
		report.Check(probes.CouldNotCheck, msg.OCPSchedulerUnread(schedulerName))
	case scheduler.Spec.MastersSchedulable && p.MastersSchedulable():
		report.Check(probes.Pass, msg.OCPSchedulableTrue)
	case scheduler.Spec.MastersSchedulable == p.MastersSchedulable():
		report.Check(probes.Pass, msg.OCPSchedulableFalse)
	default:
		finding := probes.Finding{Cause: cause.OCPMastersSchedulable, Object: probes.File(SchedulerPath(p)), Values: content.Values{key.Want: want, key.Path: SchedulerPath(p)},
			Evidence: []probes.Evidence{{Subject: schedulerName, Text: "mastersSchedulable: " + strconv.FormatBool(scheduler.Spec.MastersSchedulable)}}}
		if f.Phase == Ignition {
			finding.Severity, finding.Values[key.TooLate] = content.Warn, content.Yes
		}
		report.Find(finding)
	}
}
