package host

import (
	"errors"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

var (
	// nodeProgram matches the parts of a node that listen outside any pod. The kernel cuts names at 15 letters.
	nodeProgram = regexp.MustCompile(`^(rke2|k3s|kubelet|kube-|etcd$|machine-config)`)
	serviceUnit = regexp.MustCompile(`(?m)/system\.slice/([\w@.-]+\.service)$`)
)

// listener is a socket on a port that the node needs.
type listener struct {
	port  content.Port
	inode string
}

func checkPorts(e *exam) {
	listeners := e.listeners()
	if len(listeners) == 0 {
		return
	}
	holders, hidden := e.socketHolders()
	finding := probes.Finding{Cause: cause.NodePortInUse, Severity: content.Warn}
	for _, l := range listeners {
		item, foreign := e.foreignHolder(l, holders, hidden)
		if !foreign {
			continue
		}
		finding.Evidence = append(finding.Evidence, item)
		// The fix names one port: the first that is fatal, if any is.
		if finding.Severity != content.Fail {
			finding.Severity, finding.Values = failIf(!l.port.Ingress), content.Values{key.Port: strconv.Itoa(l.port.Number)}
		}
	}
	if finding.Evidence == nil {
		return
	}
	if finding.Severity == content.Warn {
		finding.Detail = detail(msg.HostIngressPorts)
	}
	e.find(finding)
}

// foreignHolder describes who holds a port, unless that is, or may be, the node itself.
func (e *exam) foreignHolder(l listener, holders map[string]process, hidden bool) (item probes.Evidence, foreign bool) {
	holder, known := holders["socket:["+l.inode+"]"]
	item.Subject = l.port.String()
	switch wasNode := e.wasNode(); {
	case known && wasNode && e.belongsToNode(holder):
		return item, false
	case known:
		item.Text = holder.name + ", pid " + holder.pid
		if unit := serviceUnit.FindStringSubmatch(e.cgroupOf(holder)); unit != nil {
			item.Text += ", " + unit[1]
		}
	case wasNode && l.port.UDP:
		return item, false // The tunnel's socket is the kernel's own.
	case wasNode && hidden:
		e.couldNotRead("/proc/*/fd", fs.ErrPermission)
		return item, false
	case hidden:
		item.Note = msg.HostHolderHidden
	default:
		item.Note = msg.HostHolderKernel
	}
	return item, true
}

// listeners reads the kernel's tables rather than try to bind, which needs root and could disturb a starting service.
func (e *exam) listeners() []listener {
	const tcpListening, udpUnconnected = "0A", "07"
	tcp, _ := e.require("/proc/net/tcp")
	inodes := map[string]string{}
	note := func(protocol, state, table string) {
		for row := range rows(table, 10) {
			_, hexPort, _ := strings.Cut(row[1], ":")
			if port, err := strconv.ParseUint(hexPort, 16, 16); err == nil && row[3] == state {
				inodes[strconv.FormatUint(port, 10)+"/"+protocol] = row[9]
			}
		}
	}
	note("tcp", tcpListening, tcp+"\n"+e.read("/proc/net/tcp6"))
	note("udp", udpUnconnected, e.read("/proc/net/udp")+"\n"+e.read("/proc/net/udp6"))

	var found []listener
	for _, port := range e.ports() {
		if inode, taken := inodes[port.String()]; taken && (!port.Ingress || !e.config.disablesIngress()) {
			found = append(found, listener{port, inode})
		}
	}
	return found
}

// socketHolders maps each open socket to a process, and says whether some processes were closed to this user.
func (e *exam) socketHolders() (holders map[string]process, hidden bool) {
	holders, hidden = map[string]process{}, !e.seesProcesses()
	for _, p := range e.processes {
		if e.ctx.Err() != nil {
			return holders, true
		}
		folder := "/proc/" + p.pid + "/fd"
		entries, err := e.env.Machine.ReadDir(folder)
		hidden = hidden || errors.Is(err, fs.ErrPermission)
		for _, entry := range entries {
			if target, _ := e.env.Machine.ReadLink(folder + "/" + entry.Name()); strings.HasPrefix(target, "socket:") && holders[target] == (process{}) {
				holders[target] = p
			}
		}
	}
	return holders, hidden
}

func (e *exam) belongsToNode(p process) bool {
	cgroup := e.cgroupOf(p)
	return strings.Contains(cgroup, "kubepods") || nodeProgram.MatchString(p.name) && !strings.Contains(cgroup, "/etcd.service")
}

// cgroupOf is empty for a process that has ended meanwhile.
func (n *node) cgroupOf(p process) string {
	cgroup, _ := n.env.Machine.ReadFile("/proc/" + p.pid + "/cgroup")
	return string(cgroup)
}
