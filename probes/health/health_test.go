package health

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/probetest"
)

var (
	now = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	ago = regexp.MustCompile(`AGO\((\w+)\)`)
)

// scene is a cluster with a tainted server and a worker of 2 CPUs and 4Gi, and the objects given as "Kind: YAML".
// AGO(5m) is a time. An object is an hour old unless it says otherwise, and one of a node's name replaces that node.
type scene struct {
	objects []string
	// want has "cause severity object" for each finding. says are parts of the first one's detail, evidence and affects.
	want string
	says []string
	more func(*cluster.Snapshot)
}

const readyNode = `conditions: [{type: Ready, status: "True", lastTransitionTime: AGO(1h)}], allocatable: {cpu: 2, memory: 4Gi}`

func node(name, labels, spec, status string) string {
	return fmt.Sprintf(`Node: {metadata: {name: %s, labels: {kubernetes.io/hostname: %[1]s, %s}}, spec: {%s}, status: {%s}}`, name, labels, spec, cmp.Or(status, readyNode))
}

func add[T any](t *testing.T, list *cluster.Listed[T], text string) {
	t.Helper()
	var object T
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	list.Items = append(list.Items, object)
}

func (c scene) snapshot(t *testing.T) *cluster.Snapshot {
	t.Helper()
	s := &cluster.Snapshot{Now: now, Others: map[string]*cluster.Listed[cluster.Conditioned]{}, Logs: map[cluster.Container]cluster.Log{}}
	for _, known := range []*bool{&s.Nodes.Known, &s.Pods.Known, &s.Services.Known, &s.Claims.Known, &s.Volumes.Known, &s.Secrets.Known, &s.StorageClasses.Known, &s.IngressClasses.Known, &s.Leases.Known} {
		*known = true
	}
	objects := c.objects
	for name, spec := range map[string]string{"server": "taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]", "worker": ""} {
		if !strings.Contains(strings.Join(objects, ""), "Node: {metadata: {name: "+name) {
			objects = append(objects, node(name, "", spec, ""))
		}
	}
	for _, object := range objects {
		kind, text, _ := strings.Cut(object, ": ")
		if !strings.Contains(text, "creationTimestamp") {
			text = strings.Replace(text, "metadata: {", "metadata: {creationTimestamp: AGO(1h), ", 1)
		}
		text = ago.ReplaceAllStringFunc(text, func(call string) string {
			length, _ := time.ParseDuration(ago.FindStringSubmatch(call)[1])
			return now.Add(-length).Format(`"2006-01-02T15:04:05.000000Z"`)
		})
		switch kind {
		case "Node":
			add(t, &s.Nodes, text)
		case "Namespace":
			add(t, &s.Namespaces, text)
		case "Pod":
			add(t, &s.Pods, text)
		case "Event":
			add(t, &s.Warnings, text)
		case "Service":
			add(t, &s.Services, text)
		case "Claim":
			add(t, &s.Claims, text)
		case "Volume":
			add(t, &s.Volumes, text)
		case "Class":
			add(t, &s.StorageClasses, text)
		case "Secret":
			add(t, &s.Secrets, text)
		case "Deployment":
			add(t, &s.Deployments, text)
		case "ReplicaSet":
			add(t, &s.ReplicaSets, text)
		case "StatefulSet":
			add(t, &s.StatefulSets, text)
		case "Job":
			add(t, &s.Jobs, text)
		case "Budget":
			add(t, &s.Budgets, text)
		case "Ingress":
			add(t, &s.Ingresses, text)
		case "Webhooks":
			add(t, &s.Validating, text)
		case "Lease":
			add(t, &s.Leases, text)
		case "Log":
			s.Logs[cluster.Container{Pod: cluster.Name{Namespace: s.Pods.Items[0].Namespace, Name: s.Pods.Items[0].Name}, Name: "main"}] = cluster.Log{Text: text}
		default:
			s.Others[kind] = cmp.Or(s.Others[kind], &cluster.Listed[cluster.Conditioned]{Known: true})
			add(t, s.Others[kind], text)
		}
	}
	if c.more != nil {
		c.more(s)
	}
	return s
}

func play(t *testing.T, scenes map[string]scene) {
	t.Helper()
	texts := probetest.Catalogue()
	rules, rulesErr := content.Table[Rules](texts, "health/conditions.yaml")
	signatures, err := evidence.NewReader(texts)
	if err := cmp.Or(rulesErr, err); err != nil {
		t.Fatal(err)
	}
	for name, c := range scenes {
		var got, said []string
		for i, finding := range Analyze(c.snapshot(t), rules, recognizer(t.Context(), probes.Env{}, signatures)) {
			known := texts.Cause(finding.Cause)
			got = append(got, fmt.Sprintf("%s %s %s", finding.Cause, cmp.Or(finding.Severity, known.Severity), finding.Object.Name))
			for _, advice := range known.Fix {
				if command := advice.Run.Fill(finding.Values); advice.Applies(finding.Values) && regexp.MustCompile(`<(object|pod|container|namespace|node|name)>`).MatchString(command) {
					t.Errorf("%s: a blank in %s", name, command)
				}
			}
			if i > 0 {
				continue
			}
			for _, message := range finding.Detail {
				said = append(said, texts.Say(content.English, message))
			}
			said = append(said, fmt.Sprint(finding.Evidence, finding.Affects, " count ", finding.Count, " ", finding.Values[key.Object]))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s:\nwant %s\ngot  %s", name, c.want, strings.Join(got, ", "))
		}
		for _, part := range c.says {
			if all := strings.Join(said, " "); !strings.Contains(all, part) || strings.Contains(all, "hunter2") {
				t.Errorf("%s: want %q, and no password, in %s", name, part, all)
			}
		}
	}
}

func TestEveryRuleNamesACause(t *testing.T) {
	texts := probetest.Catalogue()
	rules, err := content.Table[Rules](texts, "health/conditions.yaml")
	for _, rule := range rules {
		for _, fault := range rule.Faults {
			if texts.Cause(fault.Cause) == nil {
				t.Errorf("%s: no cause %s", rule.Kind, fault.Cause)
			}
		}
	}
	if err != nil || len(rules) == 0 {
		t.Fatal(err)
	}
}

func of(objects ...string) []string { return objects }

// cartPod is a pod of the Deployment shop/cart, whose container is called main.
func cartPod(name, spec, container, status string) string {
	return fmt.Sprintf(`Pod: {metadata: {name: %s, generateName: cart-1-, namespace: shop, labels: {app: cart}, ownerReferences: [{kind: ReplicaSet, name: cart-1, controller: true}]},
 spec: {containers: [{name: main, image: "r.test/cart:1", %s}], %s}, status: {%s}}`, name, container, spec, status)
}

const cartSet = `ReplicaSet: {metadata: {name: cart-1, namespace: shop, ownerReferences: [{kind: Deployment, name: cart, controller: true}]}}`

func cartDeployment(replicas int, container string) string {
	return fmt.Sprintf(`Deployment: {metadata: {name: cart, namespace: shop}, spec: {replicas: %d, template: {metadata: {labels: {app: cart}}, spec: {containers: [{name: main, %s}]}}}}`, replicas, container)
}

const (
	onWorker = "nodeName: worker"
	running  = `phase: Running, containerStatuses: [{name: main, ready: true, state: {running: {startedAt: AGO(1h)}}}]`
	notReady = `conditions: [{type: Ready, status: "False", lastTransitionTime: AGO(10m)}]`
)

func waiting(phase, reason, message, more string) string {
	return fmt.Sprintf(`phase: %s, %s, containerStatuses: [{name: main, state: {waiting: {reason: %s, message: %q}}, %s}]`, phase, notReady, reason, message, more)
}

func crashing(reason string, code int) string {
	return waiting("Running", "CrashLoopBackOff", "back-off 5m0s restarting failed container",
		fmt.Sprintf("restartCount: 9, lastState: {terminated: {reason: %s, exitCode: %d, finishedAt: AGO(3m)}}", reason, code))
}

func event(kind, name, reason, message string) string {
	namespace := map[bool]string{true: "shop"}[kind != "Node"]
	return fmt.Sprintf(`Event: {involvedObject: {kind: %s, namespace: %q, name: %s}, reason: %s, message: %q, lastTimestamp: AGO(1m)}`, kind, namespace, name, reason, message)
}

func inSystem(objects ...string) []string {
	for i := range objects {
		objects[i] = strings.NewReplacer("namespace: shop", "namespace: kube-system", `namespace: "shop"`, "namespace: kube-system").Replace(objects[i])
	}
	return objects
}

func certificate(t *testing.T, life, left time.Duration) []byte {
	t.Helper()
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: now.Add(left - life), NotAfter: now.Add(left)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		t.Fatal(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
