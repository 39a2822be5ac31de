package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
)

const claimKind = "PersistentVolumeClaim"

func claimsOf(pod *corev1.Pod) (claims []probes.Ref) {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			claims = append(claims, probes.Ref{Kind: claimKind, Namespace: pod.Namespace, Name: volume.PersistentVolumeClaim.ClaimName})
		}
	}
	return claims
}

// claimFault is the finding on a claim that an unscheduled pod waits for.
func (a *analysis) claimFault(pod *corev1.Pod) *probes.Finding {
	for _, claim := range claimsOf(pod) {
		if root := a.about[claim]; root != nil {
			return root
		}
		if a.Claims.Known && !a.claims[claim] && a.since(pod.CreationTimestamp) > schedulingGrace {
			return a.findOnPod(pod, probes.Finding{Cause: cause.StorageClaimMissing, Detail: detail(msg.HealthClaimMissing(claim.Name))}, podCondition(pod, corev1.PodScheduled).Message)
		}
	}
	return nil
}

func (a *analysis) checkClaims() {
	wanted := map[probes.Ref]bool{}
	for pod := range each(a.Pods) {
		for _, claim := range claimsOf(pod) {
			wanted[claim] = wanted[claim] || !finished(pod)
		}
	}
	for claim := range each(a.Claims) {
		ref := refOf(claimKind, claim)
		if a.claims[ref] = true; claim.Status.Phase == corev1.ClaimBound || claim.DeletionTimestamp != nil || a.since(claim.CreationTimestamp) < schedulingGrace {
			continue
		}
		if finding := a.whyUnbound(claim, wanted[ref]); !finding.Cause.IsZero() {
			finding.Object, finding.Severity = ref, warnIf(!wanted[ref] && claim.Status.Phase != corev1.ClaimLost)
			finding.Evidence = quote(ref, cmp.Or(messageOf(a.warning(claimKind, claim, "ProvisioningFailed", "FailedBinding", "VolumeMismatch", "ClaimLost")), string(claim.Status.Phase)))
			a.find(finding)
		}
	}
}

func (a *analysis) whyUnbound(claim *corev1.PersistentVolumeClaim, wanted bool) probes.Finding {
	name := cmp.Or(claim.Annotations[corev1.BetaStorageClassAnnotation], ptr.Deref(claim.Spec.StorageClassName, ""))
	var class *storagev1.StorageClass
	var classes []string
	for known := range each(a.StorageClasses) {
		if classes = append(classes, known.Name); known.Name == name {
			class = known
		}
	}
	failed := a.warning(claimKind, claim, "ProvisioningFailed")
	waitsForPod := class != nil && ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
	hasOwnVolumes := slices.ContainsFunc(a.Volumes.Items, func(volume corev1.PersistentVolume) bool { return volume.Spec.StorageClassName == name })
	switch {
	case claim.Status.Phase == corev1.ClaimLost:
		return probes.Finding{Cause: cause.StorageNoMatchingVolume, Detail: detail(msg.HealthVolumeGone(claim.Spec.VolumeName))}
	case waitsForPod && !wanted:
		return probes.Finding{}
	case !a.StorageClasses.Known || !a.Volumes.Known:
		if failed != nil {
			return probes.Finding{Cause: causeIn(failed.Message, []phrase{{"storageclass.storage.k8s.io", cause.StorageClassMissing}}, cause.StorageProvisioningFailed)}
		}
		return probes.Finding{}
	case claim.Spec.VolumeName != "" || class == nil && hasOwnVolumes || class != nil && class.Provisioner == "kubernetes.io/no-provisioner":
		return a.whyNoVolume(claim, name)
	case class == nil && name == "":
		return probes.Finding{Cause: cause.StorageClassMissing, Detail: detail(msg.HealthNoDefaultClass(cmp.Or(strings.Join(classes, ", "), "-")))}
	case class == nil:
		return probes.Finding{Cause: cause.StorageClassMissing, Detail: detail(msg.HealthClassMissing(name, cmp.Or(strings.Join(classes, ", "), "-")))}
	case failed != nil:
		return probes.Finding{Cause: cause.StorageProvisioningFailed, Detail: detail(msg.HealthProvisioner(name, class.Provisioner))}
	// Until the scheduler has picked a node, the provisioner is not asked.
	case a.since(claim.CreationTimestamp) < settling || waitsForPod && claim.Annotations["volume.kubernetes.io/selected-node"] == "":
		return probes.Finding{}
	}
	return probes.Finding{Cause: cause.StorageDriverMissing, Detail: detail(msg.HealthProvisionerSilent(class.Provisioner, a.age(claim.CreationTimestamp)))}
}

// whyNoVolume names all that keeps the nearest volume from fitting.
func (a *analysis) whyNoVolume(claim *corev1.PersistentVolumeClaim, class string) probes.Finding {
	nearest, farthest := detail(msg.HealthNoVolume(cmp.Or(claim.Spec.VolumeName, class, "-"))), -1
	for volume := range each(a.Volumes) {
		if claim.Spec.VolumeName != "" && volume.Name != claim.Spec.VolumeName {
			continue
		}
		misfits := misfitsOf(volume, claim, class)
		// A free volume that differs in one thing is likelier to have been meant than one that is in use.
		distance := 2 * len(misfits)
		if volume.Spec.ClaimRef != nil {
			distance++
		}
		if farthest < 0 || distance < farthest {
			nearest, farthest = misfits, distance
		}
	}
	if len(nearest) == 0 {
		return probes.Finding{}
	}
	return probes.Finding{Cause: cause.StorageNoMatchingVolume, Detail: nearest}
}

func misfitsOf(volume *corev1.PersistentVolume, claim *corev1.PersistentVolumeClaim, class string) (misfits []content.Message) {
	if taken := volume.Spec.ClaimRef; taken != nil && (taken.Namespace != claim.Namespace || taken.Name != claim.Name || taken.UID != "" && taken.UID != claim.UID) {
		misfits = append(misfits, msg.HealthVolumeTaken(taken.Namespace+"/"+taken.Name, string(volume.Status.Phase), volume.Name))
	}
	if volume.Spec.StorageClassName != class {
		misfits = append(misfits, msg.HealthVolumeClass(cmp.Or(volume.Spec.StorageClassName, "-"), volume.Name, cmp.Or(class, "-")))
	}
	if has, wanted := volume.Spec.Capacity.Storage(), claim.Spec.Resources.Requests.Storage(); has.Cmp(*wanted) < 0 {
		misfits = append(misfits, msg.HealthVolumeSize(has.String(), volume.Name, wanted.String()))
	}
	if slices.ContainsFunc(claim.Spec.AccessModes, func(mode corev1.PersistentVolumeAccessMode) bool {
		return !slices.Contains(volume.Spec.AccessModes, mode)
	}) {
		misfits = append(misfits, msg.HealthVolumeAccess(fmt.Sprint(volume.Spec.AccessModes), volume.Name, fmt.Sprint(claim.Spec.AccessModes)))
	}
	if has, wanted := ptr.Deref(volume.Spec.VolumeMode, corev1.PersistentVolumeFilesystem), ptr.Deref(claim.Spec.VolumeMode, corev1.PersistentVolumeFilesystem); has != wanted {
		misfits = append(misfits, msg.HealthVolumeMode(string(has), volume.Name, string(wanted)))
	}
	if selector, err := metav1.LabelSelectorAsSelector(claim.Spec.Selector); claim.Spec.Selector != nil && err == nil && !selector.Matches(labels.Set(volume.Labels)) {
		misfits = append(misfits, msg.HealthVolumeSelector(selector.String(), volume.Name))
	}
	return misfits
}
