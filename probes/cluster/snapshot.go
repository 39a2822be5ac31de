package cluster

import (
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Snapshot is a cluster at one moment, as far as its source shows it.
type Snapshot struct {
	Now time.Time
	// Namespace is the only one whose objects it has, unless it is empty.
	Namespace string

	Nodes      Listed[corev1.Node]
	Namespaces Listed[corev1.Namespace]
	Pods       Listed[corev1.Pod]
	Warnings   Listed[corev1.Event]
	Services   Listed[corev1.Service]
	Claims     Listed[corev1.PersistentVolumeClaim]
	Volumes    Listed[corev1.PersistentVolume]
	// Secrets and ConfigMaps are only named.
	Secrets, ConfigMaps Listed[metav1.PartialObjectMetadata]

	Deployments  Listed[appsv1.Deployment]
	ReplicaSets  Listed[ReplicaSet]
	StatefulSets Listed[appsv1.StatefulSet]
	DaemonSets   Listed[appsv1.DaemonSet]
	Jobs         Listed[batchv1.Job]
	Budgets      Listed[Budget]

	StorageClasses Listed[storagev1.StorageClass]
	Ingresses      Listed[networkingv1.Ingress]
	IngressClasses Listed[networkingv1.IngressClass]
	// Mutating webhooks have all the fields of a validating one.
	Validating, Mutating Listed[admissionv1.ValidatingWebhookConfiguration]
	// Leases are kube-system's.
	Leases Listed[coordinationv1.Lease]
	// Others are the kinds that are judged by their conditions, by resource.group.
	Others map[string]*Listed[Conditioned]

	// Unready are the API server's own checks that fail.
	Unready []string
	// Logs and Certificates are read only where an object calls for them. A certificate is the PEM of a Secret's tls.crt.
	Logs         map[Container]Log
	Certificates map[Name][]byte
}

// Listed is all objects of one kind. One that is not Known may have any number.
type Listed[T any] struct {
	Items []T
	Known bool
}

// Name is an object's, among those of its kind.
type Name struct{ Namespace, Name string }

// Container is one of a pod.
type Container struct {
	Pod  Name
	Name string
}

// Log is the end of a container's output, or why there is none.
type Log struct{ Text, Error string }

// ReplicaSet leaves out the template, of which a Deployment keeps ten old ones.
type ReplicaSet struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            appsv1.ReplicaSetStatus `json:"status"`
}

// Budget is a PodDisruptionBudget of either version.
type Budget struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Selector *metav1.LabelSelector `json:"selector"`
	} `json:"spec"`
	Status struct {
		DisruptionsAllowed int `json:"disruptionsAllowed"`
		CurrentHealthy     int `json:"currentHealthy"`
		DesiredHealthy     int `json:"desiredHealthy"`
	} `json:"status"`
}

// Conditioned is an object of any kind that has conditions.
type Conditioned struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		DisplayName string `json:"displayName"`
		SignerName  string `json:"signerName"`
		Service     *Name  `json:"service"`
	} `json:"spec"`
	Status struct {
		Conditions []Condition `json:"conditions"`
	} `json:"status"`
}

// Condition has its times as text, since Rancher leaves them empty.
type Condition struct {
	Type               string `json:"type"`
	Status             string `json:"status"`
	Reason             string `json:"reason"`
	Message            string `json:"message"`
	LastTransitionTime string `json:"lastTransitionTime"`
	LastUpdateTime     string `json:"lastUpdateTime"`
}

// Covers reports that it would have that namespace's objects.
func (s *Snapshot) Covers(namespace string) bool {
	return s.Namespace == "" || s.Namespace == namespace
}
