package health

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// loopRestarts are more than a start out of order takes.
const loopRestarts = 3

// container is one of a pod, with its state.
type container struct {
	*corev1.Container
	status corev1.ContainerStatus
}

func containersOf(pod *corev1.Pod) (all []container) {
	for _, part := range []struct {
		specs    []corev1.Container
		statuses []corev1.ContainerStatus
	}{{pod.Spec.InitContainers, pod.Status.InitContainerStatuses}, {pod.Spec.Containers, pod.Status.ContainerStatuses}} {
		for _, status := range part.statuses {
			if i := slices.IndexFunc(part.specs, func(spec corev1.Container) bool { return spec.Name == status.Name }); i >= 0 {
				all = append(all, container{&part.specs[i], status})
			}
		}
	}
	return all
}

func (c container) waitsFor() (reason, message string) {
	if waiting := c.status.State.Waiting; waiting != nil {
		return waiting.Reason, waiting.Message
	}
	return "", ""
}

// lastExit is nil for a container that has not ended, ended well once, or went down with its node.
func (c container) lastExit() *corev1.ContainerStateTerminated {
	exit := cmp.Or(c.status.State.Terminated, c.status.LastTerminationState.Terminated)
	if reason, _ := c.waitsFor(); exit == nil || exit.Reason == "Unknown" || exit.ExitCode == 0 && reason != "CrashLoopBackOff" && c.status.State.Running == nil {
		return nil
	}
	return exit
}

// loops reports a container that keeps exiting, at whichever point of its round it is seen.
func (a *analysis) loops(c container) bool {
	reason, _ := c.waitsFor()
	exit := c.lastExit()
	return exit != nil && (reason == "CrashLoopBackOff" || reason == "RunContainerError" ||
		c.status.RestartCount >= loopRestarts && !c.status.Ready && a.since(exit.FinishedAt) < settling)
}

// containerFault has no cause for a container that works or is on its way.
func (a *analysis) containerFault(pod *corev1.Pod, c container) (_ probes.Finding, text string) {
	reason, message := c.waitsFor()
	exit := c.lastExit()
	switch {
	case slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}, reason):
		return a.pullFault(pod, c)
	case reason == "CreateContainerConfigError" && hasAny(message, "not found", "couldn't find key"):
		return probes.Finding{Cause: cause.WorkloadConfigMissing}, message
	case exit != nil && a.loops(c) && hasAny(exit.Message+message, "executable file not found", "exec: \"") || reason == "CreateContainerError" && hasAny(message, "no command specified", "executable file"):
		return probes.Finding{Cause: cause.WorkloadCommandNotFound, Detail: detail(msg.HealthCommand(c.Name, cmp.Or(append(slices.Clone(c.Command), c.Image)...)))}, cmp.Or(exitMessage(exit), message)
	case reason == "CreateContainerConfigError" || reason == "CreateContainerError":
		return probes.Finding{Cause: cause.WorkloadCannotStart}, message
	case exit != nil && exit.Reason == "OOMKilled" && (a.loops(c) || a.since(exit.FinishedAt) < recently):
		return a.memoryFault(c), fmt.Sprintf("%s: OOMKilled, exit code %d", c.Name, exit.ExitCode)
	}
	if exit != nil && (a.loops(c) || c.status.RestartCount >= loopRestarts && a.since(exit.FinishedAt) < recently) {
		if failed := a.failedProbe(pod, c, "Liveness", "Startup"); failed != nil && killedByKubelet(exit) {
			probe := c.LivenessProbe
			if strings.HasPrefix(failed.Message, "Startup") {
				probe = c.StartupProbe
			}
			return probes.Finding{Cause: cause.WorkloadLivenessProbeWrong, Severity: warnIf(c.status.Ready && a.since(exit.FinishedAt) > settling), Detail: probeDetail(c, probe, failed.Message, true)}, failed.Message
		}
	}
	if a.loops(c) {
		return a.crashFault(pod, c, exit)
	}
	if running := c.status.State.Running; running != nil && !c.status.Ready && a.since(running.StartedAt) > settling/2 {
		// A probe that is aimed right and is refused shows a fault of the program, not of the probe.
		if failed := a.failedProbe(pod, c, "Readiness"); failed != nil && probeDetail(c, c.ReadinessProbe, failed.Message, false) != nil {
			return probes.Finding{Cause: cause.WorkloadReadinessProbeWrong, Detail: probeDetail(c, c.ReadinessProbe, failed.Message, false)}, failed.Message
		}
	}
	return probes.Finding{}, ""
}

func exitMessage(exit *corev1.ContainerStateTerminated) string {
	if exit == nil {
		return ""
	}
	return exit.Message
}

// killedByKubelet: by SIGTERM, which a program may answer with 0 or, in Go, 2; or by SIGKILL.
func killedByKubelet(exit *corev1.ContainerStateTerminated) bool {
	return slices.Contains([]int32{0, 2, 137, 143}, exit.ExitCode)
}

func (a *analysis) pullFault(pod *corev1.Pod, c container) (probes.Finding, string) {
	_, text := c.waitsFor()
	// Before Kubernetes 1.32, a back-off does not repeat the reason.
	if failed := a.warningThat("Pod", pod, func(event *corev1.Event) bool {
		return strings.Contains(event.Message, `pull image "`+c.Image+`"`) && event.Reason == "Failed"
	}); failed != nil {
		text = failed.Message
	}
	finding := a.recognizedOr(probes.Finding{Cause: cause.WorkloadImageNotPulled}, true, text)
	finding.Values, finding.Detail = withValue(finding.Values, key.Image, c.Image), append(finding.Detail, msg.HealthImage(c.Name, c.Image))
	for _, secret := range pod.Spec.ImagePullSecrets {
		if finding.Cause == cause.RegistryUnauthorized && a.Secrets.Known && !a.secrets[cluster.Name{Namespace: pod.Namespace, Name: secret.Name}] {
			return probes.Finding{Cause: cause.WorkloadConfigMissing, Detail: detail(msg.HealthPullSecretMissing(secret.Name))}, text
		}
	}
	return finding, text
}

func (a *analysis) memoryFault(c container) probes.Finding {
	finding := probes.Finding{Cause: cause.WorkloadOomKilled, Severity: warnIf(c.status.Ready && c.status.RestartCount < loopRestarts)}
	if limit := c.Resources.Limits.Memory(); limit.IsZero() {
		finding.Detail = detail(msg.HealthNoMemoryLimit(c.Name))
	} else {
		finding.Detail = detail(msg.HealthMemoryLimit(c.Name, int(c.status.RestartCount), limit.String()))
	}
	return finding
}

var (
	fatalLine = regexp.MustCompile(`(?i)\b(fatal|panic|emerg)\b|^F\d{4} `)
	errorLine = regexp.MustCompile(`(?i)error|exception|denied|failed|cannot|can't|unable|not found|invalid|refused|in use|^E\d{4} `)
	// traceLine is a frame of a stack, which follows the line that matters.
	traceLine = regexp.MustCompile(`^\s+(at |/|File "|\.\.\. \d+ )|^goroutine \d|^[\w./*()-]+\(.*\)$`)
)

// decisiveLine is the last fatal line of a log, else its last error, else its last.
func decisiveLine(log string) string {
	lines := slices.DeleteFunc(strings.Split(log, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || traceLine.MatchString(line) })
	for _, pattern := range []*regexp.Regexp{fatalLine, errorLine, regexp.MustCompile("")} {
		for _, line := range slices.Backward(lines) {
			if pattern.MatchString(line) {
				return line
			}
		}
	}
	return ""
}

func (a *analysis) crashFault(pod *corev1.Pod, c container, exit *corev1.ContainerStateTerminated) (probes.Finding, string) {
	log := cmp.Or(a.Logs[cluster.Container{Pod: nameOf(pod), Name: c.Name}].Text, exit.Message)
	line, exits := decisiveLine(log), msg.HealthExits(strconv.Itoa(int(exit.ExitCode)), c.Name, int(c.status.RestartCount))
	if hasAny(line, "address already in use", "eaddrinuse", "address in use") && len(pod.Spec.Containers) > 1 && !pod.Spec.HostNetwork {
		return probes.Finding{Cause: cause.WorkloadPortConflict, Detail: detail(exits)}, line
	}
	for _, mount := range c.VolumeMounts {
		if hasAny(line, "permission denied", "read-only file system", "operation not permitted", "eacces") && mount.MountPath != "/" && strings.Contains(line, mount.MountPath) {
			return probes.Finding{Cause: cause.WorkloadVolumePermission, Detail: detail(msg.HealthMount(c.Name, mount.MountPath, mount.Name))}, line
		}
	}
	// The signatures know the cluster's own programs, and their advice is for those.
	young := a.since(pod.CreationTimestamp) < settling && c.status.RestartCount < loopRestarts
	finding := a.recognizedOr(probes.Finding{Cause: cause.WorkloadCrashLoop, Severity: warnIf(young)}, !young && (systemNamespace.MatchString(pod.Namespace) || hasAny(line, "exec format error")), log)
	if finding.Detail = append(finding.Detail, exits); len(finding.Evidence) > 0 {
		line = finding.Evidence[len(finding.Evidence)-1].Text
	}
	return finding, cmp.Or(line, c.Name+": "+exit.Reason)
}

func (a *analysis) failedProbe(pod *corev1.Pod, c container, kinds ...string) *corev1.Event {
	return a.warningThat("Pod", pod, func(event *corev1.Event) bool {
		kind, _, _ := strings.Cut(event.Message, " probe ")
		path := event.InvolvedObject.FieldPath
		return event.Reason == "Unhealthy" && slices.Contains(kinds, kind) && (path == "" || strings.HasSuffix(path, "{"+c.Name+"}")) && a.Now.Sub(lastSeen(event)) < recently
	})
}

// probeDetail says what is wrong with a probe that fails so, or nothing. One that kills may also come too soon.
func probeDetail(c container, probe *corev1.Probe, failure string, kills bool) []content.Message {
	if probe == nil {
		return nil
	}
	var asked intstr.IntOrString
	protocol := "exec"
	switch {
	case probe.HTTPGet != nil:
		asked, protocol = probe.HTTPGet.Port, string(cmp.Or(probe.HTTPGet.Scheme, corev1.URISchemeHTTP))
	case probe.TCPSocket != nil:
		asked, protocol = probe.TCPSocket.Port, "TCP"
	case probe.GRPC != nil:
		asked, protocol = intstr.FromInt32(probe.GRPC.Port), "gRPC"
	}
	declared := slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return isPort(port, asked) })
	timedOut := hasAny(failure, "deadline exceeded", "timeout", "timed out")
	switch {
	case hasAny(failure, "server gave http response to https client", "malformed http response", "error reading server preface", "first record does not look like", "http/1.x transport connection broken"):
		return detail(msg.HealthProbeProtocol(asked.String(), protocol))
	case protocol != "exec" && !declared && (len(c.Ports) > 0 || asked.Type == intstr.String) && !hasAny(failure, "statuscode"):
		return detail(msg.HealthProbePort(portList(c.Ports), asked.String()))
	case probe.HTTPGet != nil && hasAny(failure, "statuscode: 404"):
		return detail(msg.HealthProbePath(probe.HTTPGet.Path))
	case !kills:
		return nil
	case timedOut:
		return detail(msg.HealthProbeTimeout(strconv.Itoa(int(max(1, probe.TimeoutSeconds)))))
	}
	return detail(msg.HealthProbeDelay(strconv.Itoa(int(probe.InitialDelaySeconds + probe.PeriodSeconds*probe.FailureThreshold))))
}

func isPort(port corev1.ContainerPort, wanted intstr.IntOrString) bool {
	return wanted.Type == intstr.String && port.Name == wanted.StrVal || wanted.Type == intstr.Int && port.ContainerPort == wanted.IntVal
}

func portList(ports []corev1.ContainerPort) string {
	var words []string
	for _, port := range ports {
		word := strconv.Itoa(int(port.ContainerPort)) + strings.TrimSuffix("/"+string(cmp.Or(port.Protocol, corev1.ProtocolTCP)), "/TCP")
		if port.Name != "" {
			word += " (" + port.Name + ")"
		}
		words = append(words, word)
	}
	return cmp.Or(strings.Join(words, ", "), "-")
}
