package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"heeler/tui/internal/lab"
)

// Even seeds uninstall, and odd ones remove a stuck cattle-system. HEELER_SEEDS names others, with commas between.
func TestRemovalOfAnyMixLosesNothing(t *testing.T) {
	t.Parallel()
	for word := range strings.SplitSeq(cmp.Or(os.Getenv("HEELER_SEEDS"), "0,1,2,3"), ",") {
		t.Run(word, func(t *testing.T) {
			seed, err := strconv.ParseUint(word, 10, 64)
			must(t, err)
			w := &world{admin: onOwnCluster(t, []string{lab.Newest, lab.Oldest}[seed/2%2]), random: rand.New(rand.NewPCG(seed, seed))}
			w.addNode(0)
			w.addRancher(seed%2 == 0 && w.chance(60))
			w.addUsersThings(20)
			for _, space := range w.ofKind("Namespace") {
				w.eventually(func() error {
					return w.Send("PATCH", "/api/v1/namespaces/"+space.GetName()+"/serviceaccounts/default", `{"imagePullSecrets":[{"name":"harbor"}]}`)
				})
			}
			before := w.settled()
			removal := w.uninstallRancher
			if seed%2 == 1 {
				removal = w.removeStuck
			}
			plan, result, mayGo := removal()
			after := w.settled()
			w.checkSurvivors(after, plan, mayGo)
			went := w.checkPlannedAndSaved(before, after, plan, result)
			w.checkRestore(before, went, result.Run)
		})
	}
}

// picture is the cluster's objects, without those that are being deleted.
type picture map[types.UID]*unstructured.Unstructured

func (w *world) look() (objects picture, sweeping bool) {
	objects = picture{}
	collections := map[string]bool{"/api/v1/pods": true, "/api/v1/serviceaccounts": true, "/apis/apps/v1/replicasets": true}
	for _, t := range w.things {
		collections[collectionOf(t.Unstructured, "")] = true
	}
	for collection := range collections {
		var list unstructured.UnstructuredList
		if answer, err := w.Fetch("GET", collection, ""); err == nil {
			must(w.t, list.UnmarshalJSON(answer))
		} else if !strings.Contains(err.Error(), "404") {
			w.t.Fatal(err)
		}
		for _, object := range list.Items {
			_, swept, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
			if object.GetDeletionTimestamp() == nil {
				objects[object.GetUID()] = &object
			} else if object.GetKind() == "Namespace" && !swept {
				sweeping = true
			}
		}
	}
	return objects, sweeping
}

// settled waits until the controllers have done all that they will. The garbage collector notices a new kind only every 30 s.
func (w *world) settled() picture {
	w.t.Helper()
	var last picture
	w.eventually(func() error {
		time.Sleep(time.Second)
		now, sweeping := w.look()
		same := maps.EqualFunc(last, now, func(_, _ *unstructured.Unstructured) bool { return true })
		if last = now; sweeping || !same {
			return errors.New("objects still come and go")
		}
		for _, object := range now {
			owners := object.GetOwnerReferences()
			if len(owners) > 0 && !slices.ContainsFunc(owners, w.exists(object.GetNamespace())) {
				return errors.New(object.GetKind() + " " + pathOf(object) + " has not been collected")
			}
		}
		return nil
	})
	return last
}

func (w *world) exists(namespace string) func(metav1.OwnerReference) bool {
	return func(reference metav1.OwnerReference) bool {
		owner := &unstructured.Unstructured{Object: map[string]any{"apiVersion": reference.APIVersion, "kind": reference.Kind}}
		return slices.ContainsFunc([]string{namespace, ""}, func(in string) bool {
			answer, err := w.Fetch("GET", collectionOf(owner, in)+"/"+reference.Name, "")
			return err == nil && strings.Contains(string(answer), `"uid":"`+string(reference.UID))
		})
	}
}

func (w *world) uninstallRancher() (plan string, result document, mayGo func(*thing) bool) {
	plan = w.run(1, "run", "uninstall", "--dry-run").stdout
	result = w.uninstall(0)
	w.noLongerHas("users.management.cattle.io", "fleet.cattle.io", "cattle-tokens", "user-9x8kq", "cattle-system/rancher")
	for _, space := range w.ofKind("Namespace") {
		if !space.users && len(w.where(func(t *thing) bool { return t.users && t.GetNamespace() == space.GetName() })) == 0 {
			w.noLongerHas("namespaces/" + space.GetName())
		}
	}
	return plan, result, func(t *thing) bool { return !t.users }
}

// removeStuck agrees to lose what heeler suggests, after seeing that nothing happens without it.
func (w *world) removeStuck() (plan string, result document, mayGo func(*thing) bool) {
	reached := w.reach(w.ofKind("Namespace")[0])
	w.forceAtOnce("cattle-system")
	answers := "accept-loss="
	shown := w.json(1, "run", "namespace", "--dry-run")
	if suggested := regexp.MustCompile(`accept-loss=[\w/,-]+`).FindString(shown.stdout); suggested != "" {
		answers = suggested
		w.remove(1, "cattle-system")
		w.wrote()
	}
	plan = w.run(1, "run", "namespace", "--dry-run", "--set", answers).stdout
	result = w.remove(0, "cattle-system", answers)
	w.leftNothingOf("cattle-system")
	return plan, result, func(t *thing) bool {
		return reached[t] && (t.GetKind() != "PersistentVolumeClaim" || strings.Contains(answers+",", t.GetName()+","))
	}
}

// contentOf leaves out what controllers write.
func contentOf(object *unstructured.Unstructured) map[string]any {
	content := maps.Clone(object.Object)
	for _, field := range []string{"metadata", "status", "secrets"} {
		delete(content, field)
	}
	return content
}

func isListed(plan string, object *unstructured.Unstructured) bool {
	name, namespace := object.GetKind()+`(\.[a-z.]+)?/`+regexp.QuoteMeta(object.GetName()), object.GetNamespace()
	return regexp.MustCompile(`(?m)^ +(` + namespace + `/` + name + `|` + name + `( +-n ` + namespace + `)?)( +[a-z].*/.*)?$`).MatchString(plan)
}

func (w *world) checkSurvivors(after picture, plan string, mayGo func(*thing) bool) {
	for _, t := range w.things {
		now := after[t.GetUID()]
		switch {
		case now == nil && !mayGo(t):
			w.t.Errorf("%s %s went", t.GetKind(), t.path())
		case now == nil:
		case t.GetKind() != "PersistentVolume" && !reflect.DeepEqual(contentOf(now), contentOf(t.Unstructured)):
			w.t.Errorf("%s %s changed from %v to %v", t.GetKind(), t.path(), t.Object, now.Object)
		case mayGo(t) && isListed(plan, now): // It goes once a finalizer lets go of its owner.
		default:
			for _, needed := range t.needs {
				if after[needed.GetUID()] == nil {
					w.t.Errorf("%s %s lost %s %s", t.GetKind(), t.path(), needed.GetKind(), needed.path())
				}
			}
		}
	}
}

func (w *world) checkPlannedAndSaved(before, after picture, plan string, result document) (went []*unstructured.Unstructured) {
	var saved []byte
	for _, change := range result.Changes {
		backup, err := os.ReadFile(change.Backup)
		changed, _ := os.ReadFile(filepath.Join(filepath.Dir(change.Backup), "changed.jsonl"))
		must(w.t, err)
		saved = slices.Concat(saved, backup, changed)
	}
	uids := map[types.UID]bool{}
	for line := range strings.Lines(string(saved)) {
		var object metav1.PartialObjectMetadata
		if json.Unmarshal([]byte(strings.TrimPrefix(line, ",")), &object) == nil {
			uids[object.UID] = true
		}
	}
	for uid, object := range before {
		if after[uid] != nil {
			continue
		}
		went = append(went, object)
		if !isListed(plan, object) || !uids[uid] {
			w.t.Errorf("%s %s went; in the plan: %t, in the backup: %t", object.GetKind(), pathOf(object), isListed(plan, object), uids[uid])
		}
	}
	w.t.Logf("%d of %d objects went", len(went), len(before))
	return went
}

// checkRestore demands each object as it was, owners included, or exit status 1 with its name.
func (w *world) checkRestore(before picture, went []*unstructured.Unstructured, run string) {
	result := w.json(anyVerdict, "restore", run, "--yes")
	named := map[string]bool{}
	for _, f := range result.Findings {
		for _, evidence := range f.Evidence {
			named[evidence.Subject] = named[evidence.Subject] || f.Severity == "fail" && !f.Resolved && result.state.ExitCode() == 1
		}
	}
	nameOf := func(object *unstructured.Unstructured) string {
		return strings.TrimPrefix(fmt.Sprintf("%s/%s/%s", object.GetNamespace(), object.GetKind(), object.GetName()), "/")
	}
	ownersOf := func(object *unstructured.Unstructured) (names []string) {
		for _, owner := range object.GetOwnerReferences() {
			names = append(names, owner.Kind+"/"+owner.Name)
		}
		return slices.Sorted(slices.Values(names))
	}
	byName := map[string]*unstructured.Unstructured{}
	for _, object := range w.settled() {
		byName[nameOf(object)] = object
	}
	missed := 0
	for _, was := range before {
		madeAgain := metav1.GetControllerOf(was) != nil || was.GetName() == "kube-root-ca.crt" || was.Object["type"] == "kubernetes.io/service-account-token"
		now := byName[nameOf(was)]
		switch {
		case madeAgain || was.GetKind() == "PersistentVolume" && now != nil:
		case named[nameOf(was)]:
			missed++
		case now == nil:
			w.t.Errorf("%s is not back, and not named", nameOf(was))
		case !reflect.DeepEqual(contentOf(now), contentOf(was)) || !labels.SelectorFromSet(was.GetLabels()).Matches(labels.Set(now.GetLabels())) || !slices.Equal(ownersOf(now), ownersOf(was)):
			w.t.Errorf("%s came back as %v %v %v, and was %v %v %v", nameOf(was), contentOf(now), now.GetLabels(), ownersOf(now), contentOf(was), was.GetLabels(), ownersOf(was))
		}
	}
	w.t.Logf("%d of them were named as not back", missed)
	if len(went) == 0 || !result.finding("restore.pending").Resolved {
		w.t.Errorf("nothing went, or the restore did not finish:\n%s", result.stdout)
	}
}
