package finish

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/finish"
)

const nfsVolume = "image-registry-nfs"

var (
	volumes = corev1.SchemeGroupVersion.WithResource("persistentvolumes")
	classes = schema.GroupVersionResource{Group: "storage.k8s.io", Version: "v1", Resource: "storageclasses"}
)

// storage fills the registry's templates.
type storage struct {
	Claim, Size, Class string
	// Volume, Server and Path are set for NFS.
	Volume, Server, Path string
	// Shared: several nodes can write to it at once.
	Shared bool
	// Replaced are the other kinds of storage in the configuration, which may hold only one.
	Replaced []string
}

// SwitchOn is for a registry that was given storage and left Removed.
var SwitchOn = planner(func(d *draft, ctx context.Context) error {
	return put(ctx, d, msg.FinishSwitchOn, finish.RegistryConfigs, "openshift/registry-config.yaml", storage{})
})

// Registry gives the registry the storage that the answers name, and switches it on.
var Registry = planner((*draft).registry)

func (d *draft) registry(ctx context.Context) error {
	registry, err := finish.ReadRegistry(ctx, d.client)
	if d.Outdated = registry == nil; d.Outdated {
		return err
	}
	s, err := d.provide(ctx)
	if err != nil {
		return err
	}
	s.Replaced = slices.DeleteFunc(registry.StorageKinds(), func(kind string) bool { return kind == "pvc" })
	var left []probes.Evidence
	for _, kind := range s.Replaced {
		// Images in an emptyDir go with the registry's pod, which this change replaces.
		if left = append(left, probes.Evidence{Subject: kind}); kind == "emptyDir" {
			d.Confirm = "image-registry"
		}
	}
	d.Warn(msg.FinishWarnImagesLost, left)
	return put(ctx, d, msg.FinishSwitchOn, finish.RegistryConfigs, "openshift/registry-config.yaml", s)
}

func (d *draft) provide(ctx context.Context) (storage, error) {
	s, nfs := storage{Claim: d.env.Values[key.Claim], Size: d.env.Values[key.StorageSize]}, d.env.Values[key.Storage] == key.StorageIsNFS
	claim, err := finish.ReadClaim(ctx, d.client, s.Claim)
	if err != nil {
		return s, err
	}
	// A claim cannot be changed, so the volume is made to match it.
	if s.Shared = nfs; claim != nil {
		s.Size, s.Class = claim.Spec.Resources.Requests.Storage().String(), ptr.Deref(claim.Spec.StorageClassName, "")
		s.Shared = slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteMany)
	}
	switch {
	case nfs && claim != nil && claim.Spec.VolumeName != "" && claim.Spec.VolumeName != nfsVolume:
		d.refuseStorage(msg.FinishClaimTaken(s.Claim, claim.Spec.VolumeName))
	case nfs:
		s.Volume = nfsVolume
		s.Server, s.Path = finish.Export(d.env)
		err = d.addVolume(ctx, s)
	case claim == nil:
		err = d.requireDefaultClass(ctx)
	}
	if err == nil && claim == nil {
		err = put(ctx, d, msg.FinishMakeClaim, finish.Claims, "openshift/registry-claim.yaml", s)
	}
	return s, err
}

func (d *draft) addVolume(ctx context.Context, s storage) error {
	existing, err := cluster.List[corev1.PersistentVolume](ctx, d.client, volumes, "", metav1.ListOptions{FieldSelector: "metadata.name=" + s.Volume})
	if err != nil {
		return err
	}
	if len(existing) == 0 {
		d.Warn(msg.FinishWarnExport(s.Server), []probes.Evidence{{Text: finish.ExportLine(d.env)}})
		return put(ctx, d, msg.FinishMakeVolume, volumes, "openshift/registry-volume.yaml", s)
	}
	if nfs := existing[0].Spec.NFS; nfs == nil || nfs.Server != s.Server || nfs.Path != s.Path || existing[0].Status.Phase == corev1.VolumeReleased {
		d.refuseStorage(msg.FinishVolumeTaken(s.Volume))
	}
	return nil
}

func (d *draft) requireDefaultClass(ctx context.Context) error {
	all, err := cluster.List[metav1.PartialObjectMetadata](ctx, d.client, classes, "", metav1.ListOptions{})
	if err == nil && !slices.ContainsFunc(all, func(class metav1.PartialObjectMetadata) bool {
		return class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true"
	}) {
		d.refuseStorage(msg.FinishNoDefaultClass)
	}
	return err
}

func (d *draft) refuseStorage(reason content.Message) {
	d.Obstacles = append(d.Obstacles, probes.Finding{Cause: cause.OCPRegistryStorageUnusable, Detail: []content.Message{reason},
		Object: probes.Ref{Kind: "PersistentVolumeClaim", Namespace: finish.RegistryNamespace, Name: d.env.Values[key.Claim]}})
}
