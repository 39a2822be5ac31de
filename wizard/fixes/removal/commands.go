package removal

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/probes/cluster"
)

func (w *writer) kubectl(verb string, object *cluster.Object, flags ...string) string {
	arguments := []string{verb, qualified(object.Resource) + "/" + object.Name}
	if object.Namespace != "" {
		arguments = append(arguments, "-n", object.Namespace)
	}
	return content.Kubectl(w.values, append(arguments, flags...)...)
}

// qualified names the version too, as another one might need a conversion webhook.
func qualified(resource schema.GroupVersionResource) string {
	if resource.Group == "" {
		return resource.Resource
	}
	return resource.Resource + "." + resource.Version + "." + resource.Group
}

func (w *writer) piped(object corev1.Namespace, arguments ...string) string {
	body, _ := json.Marshal(object) // A Namespace always encodes.
	return "echo " + content.Quote(string(body)) + " | " + content.Kubectl(w.values, append(arguments, "-f", "-")...)
}

func (w *writer) get(what ...string) string {
	return content.Kubectl(w.values, append([]string{"get", "--ignore-not-found", "-o", "name"}, what...)...)
}

// listing prints all that is in the namespaces.
func (w *writer) listing(namespaces ...string) string {
	command := "for namespace in"
	for _, name := range namespaces {
		command += " " + content.Quote(name)
	}
	kinds := content.Kubectl(w.values, "api-resources", "--verbs=list,delete", "--namespaced", "-o", "name")
	return command + "; do " + w.get() + ` -n "$namespace" "$(` + kinds + ` | paste -sd, -)"; done`
}

// whileListed stands in for "kubectl wait", whose older releases fail on what has already gone.
func whileListed(listing string) string { return "while " + listing + " | grep .; do sleep 2; done" }
