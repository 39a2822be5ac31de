package bootstrap

import (
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/stage"
)

// rules are tables/bootstrap.yaml.
type rules struct {
	Phases map[phase]struct {
		Usual  time.Duration `yaml:"usual"`
		Causes []cause.ID    `yaml:"causes"`
	} `yaml:"phases"`
	EtcdRepair []struct {
		Title  content.Message `yaml:"title"`
		From   string          `yaml:"from"`
		Before string          `yaml:"before"`
		Run    content.Command `yaml:"run"`
	} `yaml:"etcd-repair"`
}

// phase is what the install is waiting for.
type phase string

const (
	booting      phase = "boot"
	pulling      phase = "release"
	configuring  phase = "masters"
	temporaryAPI phase = "api"
	controlPlane phase = "control-plane"
	handover     phase = "handover"
	finished     phase = "finished"
)

var phases = []phase{booting, pulling, configuring, temporaryAPI, controlPlane, handover}

// phaseWords has the flag that picks a cause's advice for the phase, where there is any.
var phaseWords = map[phase]struct {
	name, awaits content.Message
	advice       key.ID
}{
	booting:      {name: msg.BootstrapPhaseBoot, awaits: msg.BootstrapAwaitsBoot, advice: key.InBoot},
	pulling:      {name: msg.BootstrapPhaseRelease, awaits: msg.BootstrapAwaitsRelease},
	configuring:  {name: msg.BootstrapPhaseMasters, awaits: msg.BootstrapAwaitsMasters, advice: key.InMasters},
	temporaryAPI: {name: msg.BootstrapPhaseAPI, awaits: msg.BootstrapAwaitsAPI, advice: key.InAPI},
	controlPlane: {name: msg.BootstrapPhaseControlPlane, awaits: msg.BootstrapAwaitsControlPlane},
	handover:     {name: msg.BootstrapPhaseHandover, awaits: msg.BootstrapAwaitsHandover},
}

// phase goes by the latest sign, since earlier ones go out: bootstrap closes its ports as it hands over.
func (v *view) phase() phase {
	every := func(has func(*machine) bool) bool {
		return !slices.ContainsFunc(v.masters, func(m *machine) bool { return !has(m) })
	}
	configured := every(func(m *machine) bool { return m.kubelet == open })
	switch {
	case v.complete:
		return finished
	case every(func(m *machine) bool { return m.api == open }):
		return handover
	case configured && v.balancer.api == open:
		return controlPlane
	case configured:
		return temporaryAPI
	case slices.ContainsFunc(v.backends(), func(m *machine) bool { return m.config >= foreign || m.api == open }):
		return configuring
	case v.bootstrap.ssh == open:
		return pulling
	}
	return booting
}

// limit is how long a phase may take. Machines below the minimum size need more than is usual.
func (s *site) limit(p phase) time.Duration {
	if chosen, err := time.ParseDuration(s.values[key.PhaseLimit]); err == nil {
		return chosen
	}
	return s.rules.Phases[p].Usual
}

// board fits 80x24 with three masters.
func (s *site) board(v *view, spent time.Duration) []probes.Grid {
	current := v.phase()
	if current == finished {
		return []probes.Grid{v.machines()}
	}
	waiting := probes.Cell{Status: probes.Skipped, Text: msg.BootstrapNormal(minutes(spent), minutes(s.limit(current)))}
	states := append(slices.Repeat([]probes.Cell{{Status: probes.Pass}}, slices.Index(phases, current)), waiting)
	states = append(states, make([]probes.Cell, len(phases)-len(states))...)
	return []probes.Grid{phaseGrid(phases, states), v.machines()}
}

// stuckBoard leaves room on the screen for the advice, and all of it for commands.
func (v *view) stuckBoard(faults []probes.Finding) []probes.Grid {
	if slices.ContainsFunc(faults, func(fault probes.Finding) bool { return fault.Handouts != nil }) {
		return nil
	}
	return []probes.Grid{phaseGrid([]phase{v.phase()}, []probes.Cell{{Status: probes.Fail, Text: msg.BootstrapStuck}}), v.machines()}
}

func phaseGrid(shown []phase, states []probes.Cell) probes.Grid {
	grid := probes.Grid{Title: msg.BootstrapPhases, Columns: []content.Message{{}}}
	for i, p := range shown {
		grid.Rows = append(grid.Rows, probes.Row{Label: phaseWords[p].name, Cells: states[i : i+1]})
	}
	return grid
}

func (v *view) machines() probes.Grid {
	machines := probes.Grid{Title: msg.BootstrapMachines,
		Columns: []content.Message{msg.BootstrapColumnState, msg.BootstrapColumnConfig, msg.BootstrapColumnAPI, probes.Verbatim("etcd")}}
	for _, m := range v.backends() {
		machines.Rows = append(machines.Rows, probes.Row{Label: probes.Verbatim(m.Name), Cells: []probes.Cell{v.state(m), m.config.cell(), m.api.cell(), m.etcd.cell()}})
	}
	machines.Rows = append(machines.Rows, probes.Row{Label: msg.BootstrapBalancer, Cells: []probes.Cell{{}, v.balancer.config.cell(), v.balancer.api.cell(), {}}})
	return machines
}

func minutes(d time.Duration) string { return strconv.Itoa(int(d.Minutes())) }

func (a answer) cell() probes.Cell {
	switch a {
	case open:
		return probes.Cell{Status: probes.Pass}
	case foreign:
		return probes.Cell{Status: probes.Fail}
	}
	return probes.Cell{Status: probes.Skipped}
}

func (v *view) state(m *machine) probes.Cell {
	switch node := v.nodeOf(m); {
	case node != nil:
		return stage.Readiness(node)
	case m.kubelet == open:
		return probes.Cell{Status: probes.Pass, Text: msg.BootstrapRunning}
	case m.ssh == open:
		return probes.Cell{Status: probes.Pass, Text: msg.BootstrapUp}
	case m.ssh == closed:
		return probes.Cell{Status: probes.Skipped, Text: msg.BootstrapStarting}
	}
	return probes.Cell{Status: probes.Skipped, Text: msg.BootstrapOff}
}

// nodeOf goes by the address first, since a machine without its PTR record takes another name.
func (v *view) nodeOf(m *machine) *corev1.Node {
	index := slices.IndexFunc(v.nodes, func(node corev1.Node) bool {
		return slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Address == m.Address.String() })
	})
	if index < 0 {
		index = slices.IndexFunc(v.nodes, func(node corev1.Node) bool { return strings.HasPrefix(node.Name+".", m.Name+".") })
	}
	if index < 0 {
		return nil
	}
	return &v.nodes[index]
}
