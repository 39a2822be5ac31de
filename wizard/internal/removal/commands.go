package removal

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content"
	"heeler/probes/cluster"
)

func (w *Writer) kubectl(verb string, object *cluster.Object, flags ...string) string {
	arguments := []string{verb, qualified(object.Resource) + "/" + object.Name}
	if object.Namespace != "" {
		arguments = append(arguments, "-n", object.Namespace)
	}
	return content.Kubectl(w.Values, append(arguments, flags...)...)
}

// qualified names the version too, as another one might need a conversion webhook.
func qualified(resource schema.GroupVersionResource) string {
	if resource.Group == "" {
		return resource.Resource
	}
	return resource.Resource + "." + resource.Version + "." + resource.Group
}

func (w *Writer) piped(object corev1.Namespace, arguments ...string) string {
	body, _ := json.Marshal(object) // A Namespace always encodes.
	return "echo " + content.Quote(string(body)) + " | " + content.Kubectl(w.Values, append(arguments, "-f", "-")...)
}

// Get prints the names of those objects that are there.
func (w *Writer) Get(what ...string) string {
	return content.Kubectl(w.Values, append([]string{"get", "--ignore-not-found", "-o", "name"}, what...)...)
}

// Listing prints all that is in the namespaces.
func (w *Writer) Listing(namespaces ...string) string {
	command := "for namespace in"
	for _, name := range namespaces {
		command += " " + content.Quote(name)
	}
	kinds := content.Kubectl(w.Values, "api-resources", "--verbs=list,delete", "--namespaced", "-o", "name")
	return command + "; do " + w.Get() + ` -n "$namespace" "$(` + kinds + ` | paste -sd, -)"; done`
}

// WhileListed stands in for "kubectl wait", whose older releases fail on what has already gone.
func WhileListed(listing string) string { return "while " + listing + " | grep .; do sleep 2; done" }
