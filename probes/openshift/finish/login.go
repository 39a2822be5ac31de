package finish

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Where an HTPasswd provider finds its users.
const (
	ConfigNamespace = "openshift-config"
	UsersKey        = "htpasswd"

	shortestPassword = 8
	// bcrypt reads no further.
	longestPasswordBytes = 72
)

// The resources that a login is made of.
var (
	OAuths   = configAPI.WithResource("oauths")
	Secrets  = corev1.SchemeGroupVersion.WithResource("secrets")
	Bindings = schema.GroupVersionResource{Group: "rbac.authorization.k8s.io", Version: "v1", Resource: "clusterrolebindings"}
	users    = schema.GroupVersionResource{Group: "user.openshift.io", Version: "v1", Resource: "users"}
)

type oauth struct {
	Spec struct {
		Providers []struct {
			Name     string `json:"name"`
			HTPasswd *struct {
				FileData corev1.LocalObjectReference `json:"fileData"`
			} `json:"htpasswd"`
		} `json:"identityProviders"`
	} `json:"spec"`
}

type binding struct {
	RoleRef  corev1.TypedLocalObjectReference   `json:"roleRef"`
	Subjects []corev1.TypedLocalObjectReference `json:"subjects"`
}

// PasswordFile is an HTPasswd provider with its users.
type PasswordFile struct{ Provider, Secret, Text string }

// Hash is "" for a user who is not in the file.
func (f PasswordFile) Hash(user string) string {
	for line := range strings.Lines(f.Text) {
		if hash, found := strings.CutPrefix(strings.TrimSpace(line), user+":"); found {
			return hash
		}
	}
	return ""
}

// Accepts reports whether OpenShift would: it does not know bcrypt's $2b$.
func (f PasswordFile) Accepts(user, password string) bool {
	hash := f.Hash(user)
	return !strings.HasPrefix(hash, "$2b$") && bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil
}

// Logins are the ways into a cluster.
type Logins struct {
	Providers []string
	Files     []PasswordFile
	// Admins are the users who are bound to cluster-admin.
	Admins []string
}

// ReadLogins takes a provider whose Secret is missing as an empty file.
func ReadLogins(ctx context.Context, client *cluster.Client) (*Logins, error) {
	config, err := cluster.Get[oauth](ctx, client, OAuths, "", "cluster")
	if err != nil {
		return nil, err
	}
	logins := &Logins{}
	for _, provider := range config.Spec.Providers {
		if logins.Providers = append(logins.Providers, provider.Name); provider.HTPasswd == nil {
			continue
		}
		file := PasswordFile{Provider: provider.Name, Secret: provider.HTPasswd.FileData.Name}
		secret, err := ifPresent(cluster.Get[corev1.Secret](ctx, client, Secrets, ConfigNamespace, file.Secret))
		if err != nil {
			return nil, err
		} else if secret != nil {
			file.Text = string(secret.Data[UsersKey])
		}
		logins.Files = append(logins.Files, file)
	}
	bindings, err := cluster.List[binding](ctx, client, Bindings, "", metav1.ListOptions{})
	for _, b := range bindings {
		for _, subject := range b.Subjects {
			if b.RoleRef.Name == "cluster-admin" && subject.Kind == "User" {
				logins.Admins = append(logins.Admins, subject.Name)
			}
		}
	}
	return logins, err
}

// Identities are PROVIDER:NAME for each way in which a user has logged in.
func Identities(ctx context.Context, client *cluster.Client, name string) ([]string, error) {
	user, err := ifPresent(cluster.Get[struct {
		Identities []string `json:"identities"`
	}](ctx, client, users, "", name))
	if user == nil {
		return nil, err
	}
	return user.Identities, err
}

// Login checks that somebody other than kubeadmin can log in and run the cluster.
var Login = checking(checkLogin)

func checkLogin(ctx context.Context, env probes.Env, client *cluster.Client, report *probes.Report) error {
	logins, err := ReadLogins(ctx, client)
	if err == nil {
		logins.report(env.Values[key.Admin], env.Values[key.AdminPassword], report)
	}
	return err
}

func (l *Logins) report(named, password string, report *probes.Report) {
	admins := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(l.Admins))), func(name string) bool {
		return !slices.ContainsFunc(l.Files, func(file PasswordFile) bool { return file.Hash(name) != "" })
	})
	switch {
	case len(admins) > 0:
		report.Check(probes.Pass, msg.FinishAdmins(strings.Join(admins, ", ")))
		// The one that the user has named comes first.
		index := slices.Index(admins, named)
		report.Fact(key.FirstAdmin, admins[max(0, index)])
		report.Flag(key.AdminReady, index >= 0 && slices.ContainsFunc(l.Files, func(file PasswordFile) bool {
			return file.Accepts(named, password)
		}))
	case len(l.Providers) > len(l.Files):
		report.Check(probes.Skipped, msg.FinishOtherProviders(strings.Join(l.Providers, ", ")))
	default:
		report.Find(probes.Finding{Cause: cause.OCPNoAdmin, Object: probes.Ref{Kind: "OAuth", Name: "cluster"}})
	}
}

// CheckLogin refuses the administrator's name, or a password that would lock its owner out or is too easily guessed.
func CheckLogin(_ context.Context, env probes.Env, name key.ID) content.Message {
	switch value := env.Values[name]; {
	case name == key.Admin && value == "kubeadmin":
		return msg.FinishNameReserved
	case name == key.AdminPassword && (utf8.RuneCountInString(value) < shortestPassword || len(value) > longestPasswordBytes || strings.ContainsFunc(value, unicode.IsControl)):
		return msg.FinishPasswordLength(strconv.Itoa(shortestPassword), strconv.Itoa(longestPasswordBytes))
	case name == key.AdminPasswordAgain && value != "" && value != env.Values[key.AdminPassword]:
		return msg.FinishPasswordsDiffer
	}
	return content.Message{}
}

// Password judges the name and both passwords together.
func Password(ctx context.Context, env probes.Env, report *probes.Report) {
	for _, answer := range []key.ID{key.Admin, key.AdminPassword, key.AdminPasswordAgain} {
		if fault := CheckLogin(ctx, env, answer); fault.ID != "" {
			report.Find(probes.Finding{Cause: cause.OCPAdminUnusable, Detail: []content.Message{fault}})
			return
		}
	}
}
