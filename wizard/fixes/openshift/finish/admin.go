package finish

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/openshift/finish"
	"heeler/wizard/internal/objects"
)

// Admin adds a user with a password and the role cluster-admin, beside the providers and users that are there.
var Admin = planner((*draft).admin)

func (d *draft) admin(ctx context.Context) error {
	user := d.env.Values[key.Admin]
	logins, err := finish.ReadLogins(ctx, d.client)
	if err != nil {
		return err
	}
	file := chooseFile(logins, user)
	identities, err := finish.Identities(ctx, d.client, user)
	if err != nil {
		return err
	}
	// The login would be refused, and the role would go to that other person.
	if len(identities) > 0 && !slices.Contains(identities, file.Provider+":"+user) {
		provider, _, _ := strings.Cut(identities[0], ":")
		d.Obstacles = append(d.Obstacles, probes.Finding{Cause: cause.OCPAdminUnusable,
			Detail: []content.Message{msg.FinishNameTaken(user, provider)}})
		return nil
	}
	if err := d.addUser(ctx, file, user); err != nil {
		return err
	}
	if !slices.Contains(logins.Providers, file.Provider) {
		if err := d.addProvider(ctx, file); err != nil {
			return err
		}
	}
	if slices.Contains(logins.Admins, user) {
		return nil
	}
	if len(logins.Providers) > len(logins.Files) && len(identities) == 0 {
		d.Warn(msg.FinishWarnFirstLogin, []probes.Evidence{{Subject: user}})
	}
	return put(ctx, d, msg.FinishBindAdmin, finish.Bindings, "openshift/admin-binding.yaml", user)
}

// chooseFile takes the one that has the user, else the first, else a new one under a free name.
func chooseFile(logins *finish.Logins, user string) finish.PasswordFile {
	if len(logins.Files) > 0 {
		return logins.Files[max(0, slices.IndexFunc(logins.Files, func(file finish.PasswordFile) bool { return file.Hash(user) != "" }))]
	}
	name := "htpasswd"
	for n := 2; slices.Contains(logins.Providers, name); n++ {
		name = "htpasswd-" + strconv.Itoa(n)
	}
	return finish.PasswordFile{Provider: name, Secret: name + "-users"}
}

func (d *draft) addUser(ctx context.Context, file finish.PasswordFile, user string) error {
	existing, err := d.editor.Get(ctx, finish.Secrets, finish.ConfigNamespace, file.Secret)
	if err != nil {
		return err
	}
	// The Secret may be there without its provider, after an attempt that was cut short.
	var secret corev1.Secret
	if existing != nil {
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(existing.Object, &secret); err != nil {
			return err
		}
	}
	password := d.env.Values[key.AdminPassword]
	if file.Text = string(secret.Data[finish.UsersKey]); file.Accepts(user, password) {
		return nil
	}
	if file.Hash(user) != "" {
		d.Confirm = user
		d.Warn(msg.FinishWarnPasswordReplaced, []probes.Evidence{{Subject: user, Text: file.Provider}})
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	if err != nil {
		return err
	}
	manifest, err := json.Marshal(objects.Fields{"apiVersion": "v1", "kind": "Secret",
		"metadata": objects.Fields{"namespace": finish.ConfigNamespace, "name": file.Secret},
		"data":     objects.Fields{finish.UsersKey: []byte(withUser(file.Text, user, string(hash)))}})
	if err != nil {
		return err
	}
	actions, err := d.editor.PutOver(finish.Secrets, existing, string(manifest))
	for i := range actions {
		// Each hash has a new salt, so the plan is known by what it starts from.
		actions[i].UID = fmt.Sprintf("%s:%x", secret.UID, sha256.Sum256([]byte(file.Text)))
		actions[i].Detail, actions[i].Command = "+ "+user, d.userByHand(file, user, existing != nil)
	}
	d.Add(msg.FinishAddUser, actions...)
	return err
}

// withUser keeps every other line as it is.
func withUser(text, user, hash string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), user+":") {
			kept.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return kept.String() + user + ":" + hash + "\n"
}

// userByHand lets htpasswd ask for the password, which keeps it out of the shell's history.
func (d *draft) userByHand(file finish.PasswordFile, user string, exists bool) string {
	kubectl := func(arguments ...string) string {
		return content.Kubectl(d.env.Values, append([]string{"-n", finish.ConfigNamespace}, arguments...)...)
	}
	steps, add := []string{"users=$(mktemp)"}, `htpasswd -B "$users" `+content.Quote(user)
	if exists {
		steps = append(steps, "old=$("+kubectl("get", "secret", file.Secret, "-o", "jsonpath={.data.htpasswd}")+")", `echo "$old" | base64 -d | awk 1 > "$users"`, add,
			kubectl("patch", "secret", file.Secret, "-p")+` "{\"data\":{\"htpasswd\":\"$(base64 < "$users" | tr -d '\n')\"}}"`)
	} else {
		steps = append(steps, add, kubectl("create", "secret", "generic", file.Secret)+` --from-file=htpasswd="$users"`)
	}
	return strings.Join(append(steps, `rm "$users"`), " &&\n")
}

// addProvider appends, because a merge patch replaces a list whole.
func (d *draft) addProvider(ctx context.Context, file finish.PasswordFile) error {
	existing, err := d.editor.Client.Resource(finish.OAuths).Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return err
	}
	providers, _, _ := unstructured.NestedSlice(existing.Object, "spec", "identityProviders")
	providers = append(providers, objects.Fields{"name": file.Provider, "mappingMethod": "claim", "type": "HTPasswd",
		"htpasswd": objects.Fields{"fileData": objects.Fields{"name": file.Secret}}})
	manifest, err := json.Marshal(objects.Fields{"apiVersion": existing.GetAPIVersion(), "kind": existing.GetKind(),
		"metadata": objects.Fields{"name": existing.GetName()}, "spec": objects.Fields{"identityProviders": providers}})
	if err != nil {
		return err
	}
	actions, err := d.editor.PutOver(finish.OAuths, existing, string(manifest))
	d.Add(msg.FinishAddProvider, actions...)
	return err
}
