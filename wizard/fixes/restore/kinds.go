package restore

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/msg"
	"heeler/wizard/internal/objects"
)

// This file says what each of Kubernetes's own kinds needs in order to come back.

var (
	claimKind      = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	serviceKind    = schema.GroupKind{Kind: "Service"}
	secretKind     = schema.GroupKind{Kind: "Secret"}
	accountKind    = schema.GroupKind{Kind: "ServiceAccount"}
	apiServiceKind = schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}
)

// isMadeAgain reports what Kubernetes makes or keeps up by itself.
func (t *target) isMadeAgain(object *unstructured.Unstructured) bool {
	// One that stayed may have lost a mark.
	if live := t.live[keyOf(object)]; live != nil && live.GetUID() == object.GetUID() {
		return false
	}
	switch keyOf(object).String() {
	case "Event", "Event.events.k8s.io", "Lease.coordination.k8s.io", "CertificateSigningRequest.certificates.k8s.io":
		return true
	case "Pod", "ReplicaSet.apps", "ControllerRevision.apps", "EndpointSlice.discovery.k8s.io":
		return metav1.GetControllerOfNoCopy(object) != nil
	case "Endpoints":
		service := t.saved.keys[objectKey{serviceKind, object.GetNamespace(), object.GetName()}]
		return service != nil && has(service, "spec", "selector")
	case "ConfigMap":
		return object.GetName() == "kube-root-ca.crt"
	case apiServiceKind.String():
		return !has(object, "spec", "service")
	}
	return false
}

// neverBack are the kinds that stay away, each with the message that says why.
var neverBack = map[string]content.Message{
	"Pod": msg.RestoreWouldRunAgain, "Job.batch": msg.RestoreWouldRunAgain,
	"PersistentVolume": msg.RestoreVolumeGone, "Node": msg.RestoreNodeGone,
}

// onRequest names what has to be requested before the object comes back, if anything.
func onRequest(object *unstructured.Unstructured) string {
	switch {
	case keyOf(object).GroupKind == apiServiceKind:
		return apiServices
	case keyOf(object).Group == "admissionregistration.k8s.io" && strings.HasSuffix(object.GetKind(), "WebhookConfiguration"):
		return webhooks
	}
	return ""
}

func isWorkload(object *unstructured.Unstructured) bool {
	return slices.Contains([]string{"apps", "batch"}, keyOf(object).Group)
}

func isAccountToken(object *unstructured.Unstructured) bool {
	return keyOf(object).GroupKind == secretKind && text(object, "type") == string(corev1.SecretTypeServiceAccountToken)
}

// asNew is a saved object without what the server gave it in its last life.
func (t *target) asNew(saved *unstructured.Unstructured) *unstructured.Unstructured {
	object := saved.DeepCopy()
	object.Object["metadata"] = objects.Fields{}
	object.SetName(saved.GetName())
	object.SetNamespace(saved.GetNamespace())
	object.SetLabels(saved.GetLabels())
	object.SetAnnotations(saved.GetAnnotations())
	remove := func(path ...string) { unstructured.RemoveNestedField(object.Object, path...) }
	switch keyOf(object).GroupKind {
	case namespaceKind:
		remove("spec")
		remove("status")
	case crdKind:
		remove("spec", "conversion")
		remove("status")
	case serviceKind:
		if text(object, "spec", "clusterIP") != corev1.ClusterIPNone {
			remove("spec", "clusterIP")
			remove("spec", "clusterIPs")
		}
	case secretKind:
		if isAccountToken(object) {
			// The token names the account's old UID, so a new one has to be issued.
			remove("data")
			remove("metadata", "annotations", corev1.ServiceAccountUIDKey)
		}
	case claimKind:
		if t.volumeOf(saved) == nil {
			remove("spec", "volumeName")
		}
		remove("metadata", "annotations", "pv.kubernetes.io/bind-completed")
		remove("metadata", "annotations", "pv.kubernetes.io/bound-by-controller")
	}
	return object
}

// volumeOf is the volume that a saved claim can have again, if there is one. Any but a retained one is being erased.
func (t *target) volumeOf(claim *unstructured.Unstructured) *unstructured.Unstructured {
	volume := t.live[objectKey{volumeKind, "", text(claim, "spec", "volumeName")}]
	if volume == nil || volume.GetDeletionTimestamp() != nil ||
		text(volume, "spec", "persistentVolumeReclaimPolicy") != string(corev1.PersistentVolumeReclaimRetain) ||
		has(volume, "spec", "claimRef") && claimOn(volume) != keyOf(claim) {
		return nil
	}
	return volume
}

func claimOn(volume *unstructured.Unstructured) objectKey {
	return objectKey{claimKind, text(volume, "spec", "claimRef", "namespace"), text(volume, "spec", "claimRef", "name")}
}

func (t *target) comesBackEmpty(claim *unstructured.Unstructured) bool {
	live, volume := t.live[keyOf(claim)], text(claim, "spec", "volumeName")
	if live == nil {
		return volume != "" && t.volumeOf(claim) == nil
	}
	return volume != "" && text(live, "spec", "volumeName") != volume
}

// released frees a retained volume of its claim's old UID. It stays reserved for that name, and binds to the claim that comes back.
func (t *target) released(volume *unstructured.Unstructured) objects.Fields {
	claim := t.saved.keys[claimOn(volume)]
	if claim == nil || t.volumeOf(claim) != volume || text(volume, "spec", "claimRef", "uid") != string(claim.GetUID()) ||
		t.live[keyOf(claim)] != nil && t.live[keyOf(claim)].GetUID() == claim.GetUID() {
		return nil
	}
	return objects.Fields{"spec": objects.Fields{"claimRef": objects.Fields{"uid": nil, "resourceVersion": nil}}}
}

func isDefaultAccount(object *unstructured.Unstructured) bool {
	return keyOf(object).GroupKind == accountKind && object.GetName() == "default"
}

// missingOfAccount is what the blank account that Kubernetes puts into each new namespace lacks of the saved one.
func missingOfAccount(live, saved *unstructured.Unstructured) objects.Fields {
	patch := missingMetadata(live, saved, "")
	for _, field := range []string{"imagePullSecrets", "automountServiceAccountToken"} {
		if has(saved, field) && !has(live, field) {
			patch[field] = saved.Object[field]
		}
	}
	return patch
}

// isBack reports the saved object itself, or a namesake that holds all that it held.
func (t *target) isBack(live, saved *unstructured.Unstructured) bool {
	if live.GetUID() == saved.GetUID() {
		return true
	}
	if isDefaultAccount(saved) {
		live = &unstructured.Unstructured{Object: objects.Merged(live.Object, missingOfAccount(live, saved))}
	}
	for label, value := range saved.GetLabels() {
		if live.GetLabels()[label] != value {
			return false
		}
	}
	wanted := t.asNew(saved).Object
	delete(wanted, "metadata")
	delete(wanted, "status")
	// Controllers fill these in.
	if keyOf(saved).GroupKind == accountKind {
		delete(wanted, "secrets")
	}
	if has(saved, "aggregationRule") {
		delete(wanted, "rules")
	}
	return reflect.DeepEqual(objects.Cut(live.Object, wanted), wanted)
}

func has(object *unstructured.Unstructured, path ...string) bool {
	value, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	return value != nil
}
