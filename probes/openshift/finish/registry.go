package finish

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/stage"
	"heeler/probes/poll"
)

// Where the registry's claim lives, and what its operator calls one that it makes.
const (
	RegistryNamespace = "openshift-image-registry"
	DefaultClaim      = "image-registry-storage"

	nfsPort     = "2049"
	bindingTime = 2 * time.Minute
)

// The resources that the registry's storage is made of.
var (
	RegistryConfigs = schema.GroupVersionResource{Group: "imageregistry.operator.openshift.io", Version: "v1", Resource: "configs"}
	Claims          = corev1.SchemeGroupVersion.WithResource("persistentvolumeclaims")
)

// Registry is the configuration of the cluster's own image registry.
type Registry struct {
	Spec struct {
		ManagementState string `json:"managementState"`
		// Storage has one key for the kind in use, beside managementState.
		Storage map[string]runtime.RawExtension `json:"storage"`
	} `json:"spec"`
}

// StorageKinds are pvc, emptyDir, s3 and the like.
func (r *Registry) StorageKinds() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Spec.Storage)), func(kind string) bool { return kind == "managementState" })
}

// claim is "" unless the storage is one.
func (r *Registry) claim() string {
	raw, isClaim := r.Spec.Storage["pvc"]
	if !isClaim {
		return ""
	}
	var pvc struct{ Claim string }
	_ = json.Unmarshal(raw.Raw, &pvc) // The API server has validated it.
	return cmp.Or(pvc.Claim, DefaultClaim)
}

// ReadRegistry gives nil for a cluster installed without that capability.
func ReadRegistry(ctx context.Context, client *cluster.Client) (*Registry, error) {
	return ifPresent(cluster.Get[Registry](ctx, client, RegistryConfigs, "", "cluster"))
}

// ReadClaim gives nil if the registry's namespace has none of that name.
func ReadClaim(ctx context.Context, client *cluster.Client, name string) (*corev1.PersistentVolumeClaim, error) {
	return ifPresent(cluster.Get[corev1.PersistentVolumeClaim](ctx, client, Claims, RegistryNamespace, name))
}

func ifPresent[T any](object *T, err error) (*T, error) {
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

// Storage checks that the registry is switched on and has lasting storage, and offers the claims that it could use.
var Storage = checking(checkRegistry, offerClaims)

func checkRegistry(ctx context.Context, _ probes.Env, client *cluster.Client, report *probes.Report) error {
	registry, err := ReadRegistry(ctx, client)
	var claim *corev1.PersistentVolumeClaim
	if err == nil && registry != nil && registry.claim() != "" {
		claim, err = ReadClaim(ctx, client, registry.claim())
	}
	if err == nil {
		reportRegistry(registry, claim, report)
	}
	return err
}

var registryConfig = probes.Ref{Kind: "Config", Name: "cluster"}

// reportRegistry takes nil for what is not there.
func reportRegistry(registry *Registry, claim *corev1.PersistentVolumeClaim, report *probes.Report) {
	if registry == nil {
		report.Check(probes.Skipped, msg.FinishNoRegistry)
		return
	}
	var fault content.Message
	kinds, state := registry.StorageKinds(), registry.Spec.ManagementState
	switch {
	case len(kinds) == 0:
		fault = msg.FinishNoStorage(state)
	case state == "Removed":
		fault = msg.FinishStillRemoved
	case slices.Contains(kinds, "emptyDir"):
		fault = msg.FinishEmptyDir
	case registry.claim() != "":
		reportClaim(registry.claim(), claim, report)
		return
	default:
		report.Check(probes.Pass, msg.FinishStorage(state, strings.Join(kinds, ", ")))
		return
	}
	report.Flag(key.StorageWanted, true)
	if len(kinds) > 0 && !slices.Contains(kinds, "emptyDir") {
		report.Fact(key.PresentStorage, cmp.Or(registry.claim(), kinds[0]))
	}
	// A cluster runs without its registry, unless the operator has been told to run one and cannot.
	severity := content.Warn
	if len(kinds) == 0 && state == "Managed" {
		severity = content.Fail
	}
	report.Find(probes.Finding{Cause: cause.OCPRegistryStorageMissing, Object: registryConfig, Affects: []probes.Ref{operatorRef("image-registry")},
		Severity: severity, Detail: []content.Message{fault}})
}

func reportClaim(name string, claim *corev1.PersistentVolumeClaim, report *probes.Report) {
	state := msg.FinishClaimAbsent
	if claim != nil && claim.Status.Phase == corev1.ClaimBound {
		report.Check(probes.Pass, msg.FinishClaimBound(name))
		return
	} else if claim != nil {
		state = probes.Verbatim(string(claim.Status.Phase))
	}
	report.Flag(key.StorageWanted, true)
	report.Find(probes.Finding{Cause: cause.OCPRegistryClaimUnbound, Object: probes.Ref{Kind: "PersistentVolumeClaim", Namespace: RegistryNamespace, Name: name},
		Values: content.Values{key.Claim: name}, Evidence: []probes.Evidence{{Subject: name, Note: state}}})
}

func offerClaims(ctx context.Context, _ probes.Env, client *cluster.Client, report *probes.Report) error {
	claims, err := cluster.List[corev1.PersistentVolumeClaim](ctx, client, Claims, RegistryNamespace, metav1.ListOptions{})
	var options []probes.Option
	for _, claim := range claims {
		options = append(options, probes.Option{Value: claim.Name, Note: probes.Verbatim(claim.Spec.Resources.Requests.Storage().String() + " " + string(claim.Status.Phase))})
	}
	if !slices.ContainsFunc(options, func(option probes.Option) bool { return option.Value == DefaultClaim }) {
		options = append(options, probes.Option{Value: DefaultClaim, Note: msg.FinishNewClaim})
	}
	report.Offer(key.Claim, options)
	return err
}

// AwaitClaim gives a new claim time to bind, and then checks the registry.
var AwaitClaim = checking(func(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) error {
	_ = poll.Until(ctx, min(stage.Patience(env), bindingTime), stage.Pace, func() bool {
		var look probes.Report
		return checkRegistry(ctx, env, client, &look) == nil && look.Result().Findings == nil
	})
	return checkRegistry(ctx, env, client, report)
})

// Export splits the answer "nfs", whose format has been checked.
func Export(env probes.Env) (server, path string) {
	server, path, _ = strings.Cut(env.Values[key.NFS], ":")
	return server, path
}

// NFS knocks at the server. Whether it exports the folder shows only when a node mounts it.
func NFS(ctx context.Context, env probes.Env, report *probes.Report) {
	server, path := Export(env)
	conn, err := (&net.Dialer{Timeout: 5 * time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(server, nfsPort))
	if err != nil {
		report.Find(probes.Finding{Cause: cause.OCPNFSUnreachable, Object: probes.ThisHost().On(server), Evidence: []probes.Evidence{{Text: err.Error()}},
			Values: content.Values{key.Path: path, key.Export: ExportLine(env)}})
		return
	}
	_ = conn.Close()
	report.Check(probes.Pass, msg.FinishNFSAnswers(server))
}

// ExportLine is what the server's /etc/exports needs.
func ExportLine(env probes.Env) string {
	_, path := Export(env)
	return path + " " + cmp.Or(env.Values[key.MachineRange], "NODES/24") + "(rw,sync,no_wdelay,root_squash,insecure)"
}
