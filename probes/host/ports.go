package host

import (
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

var (
	// nodeProgram matches the parts of a node that listen outside any pod. The kernel cuts names at 15 letters.
	nodeProgram = regexp.MustCompile(`^(rke2|k3s|kubelet|kube-|etcd$|machine-config)`)
	serviceUnit = regexp.MustCompile(`(?m)/system\.slice/([\w@.-]+\.service)$`)
)

// listener is a socket on a port that the node needs. Its holder is zero if no process was seen to have it.
type listener struct {
	port   content.Port
	holder process
	cgroup string
	// hidden: some processes were closed to this user.
	hidden bool
}

func (a *analysis) checkPorts(listeners []listener) {
	finding := probes.Finding{Cause: cause.NodePortInUse, Severity: content.Warn}
	for _, l := range listeners {
		item, foreign := a.foreignHolder(l)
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
	a.find(finding)
}

// foreignHolder describes who holds a port, unless that is, or may be, the node itself.
func (a *analysis) foreignHolder(l listener) (item probes.Evidence, foreign bool) {
	item.Subject = l.port.String()
	switch known, wasNode := l.holder.pid != "", a.wasNode(); {
	case known && wasNode && l.belongsToNode():
		return item, false
	case known:
		item.Text = l.holder.name + ", pid " + l.holder.pid
		if unit := serviceUnit.FindStringSubmatch(l.cgroup); unit != nil {
			item.Text += ", " + unit[1]
		}
	case wasNode && l.port.UDP:
		return item, false // The tunnel's socket is the kernel's own.
	case wasNode && l.hidden:
		a.couldNotRead("/proc/*/fd", fs.ErrPermission)
		return item, false
	case l.hidden:
		item.Note = msg.HostHolderHidden
	default:
		item.Note = msg.HostHolderKernel
	}
	return item, true
}

// listeners reads the kernel's tables rather than try to bind, which needs root and could disturb a starting service.
func (in *inspector) listeners() []listener {
	const tcpListening, udpUnconnected = "0A", "07"
	tcp, _ := in.require("/proc/net/tcp")
	inodes := map[string]string{}
	note := func(protocol, state, table string) {
		for row := range rows(table, 10) {
			_, hexPort, _ := strings.Cut(row[1], ":")
			if port, err := strconv.ParseUint(hexPort, 16, 16); err == nil && row[3] == state {
				inodes[strconv.FormatUint(port, 10)+"/"+protocol] = row[9]
			}
		}
	}
	note("tcp", tcpListening, tcp+"\n"+in.read("/proc/net/tcp6"))
	note("udp", udpUnconnected, in.read("/proc/net/udp")+"\n"+in.read("/proc/net/udp6"))

	var found []listener
	socketHolders := sync.OnceValues(in.socketHolders)
	for _, port := range in.ports() {
		if inode, taken := inodes[port.String()]; taken && (!port.Ingress || !in.config.disablesIngress()) {
			holders, hidden := socketHolders()
			holder := holders["socket:["+inode+"]"]
			cgroup, _ := in.env.Machine.ReadFile("/proc/" + holder.pid + "/cgroup") // It may have ended meanwhile.
			found = append(found, listener{port, holder, string(cgroup), hidden})
		}
	}
	return found
}

// socketHolders maps each open socket to a process, and says whether some processes were closed to this user.
func (in *inspector) socketHolders() (holders map[string]process, hidden bool) {
	holders, hidden = map[string]process{}, !in.seesProcesses()
	for _, p := range in.processes {
		if in.ctx.Err() != nil {
			return holders, true
		}
		folder := "/proc/" + p.pid + "/fd"
		entries, err := in.env.Machine.ReadDir(folder)
		hidden = hidden || err != nil && !machine.IsAbsent(err)
		for _, entry := range entries {
			if target, _ := in.env.Machine.ReadLink(folder + "/" + entry.Name()); strings.HasPrefix(target, "socket:") && holders[target] == (process{}) {
				holders[target] = p
			}
		}
	}
	return holders, hidden
}

func (l listener) belongsToNode() bool {
	return strings.Contains(l.cgroup, "kubepods") || nodeProgram.MatchString(l.holder.name) && !strings.Contains(l.cgroup, "/etcd.service")
}
