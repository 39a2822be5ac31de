package host

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"heeler/probes"
)

// unitFlag matches --name=value, --name value and a bare --name, each word perhaps quoted and on a line of its own.
var unitFlag = regexp.MustCompile(`--([\w-]+)(?:=([^\s'"]+)|['"\s\\]+([^-\s'"\\][^\s'"]*))?`)

// config is the part of RKE2's or K3s's config.yaml that changes what the machine needs.
type config struct {
	NodeName       string `yaml:"node-name"`
	DataDir        string `yaml:"data-dir"`
	Server         string `yaml:"server"`
	ResolvConf     string `yaml:"resolv-conf"`
	Snapshotter    string `yaml:"snapshotter"`
	FlannelBackend string `yaml:"flannel-backend"`
	Profile        string `yaml:"profile"`
	ProtectKernel  toggle `yaml:"protect-kernel-defaults"`
	ClusterInit    toggle `yaml:"cluster-init"`
	CNI            list   `yaml:"cni"`
	ClusterCIDR    list   `yaml:"cluster-cidr"`
	ServiceCIDR    list   `yaml:"service-cidr"`
	Disable        list   `yaml:"disable"`
	MoreDisable    list   `yaml:"disable+"`
	KubeletArgs    list   `yaml:"kubelet-arg"`
	MoreKubelet    list   `yaml:"kubelet-arg+"`
	// Other holds the remaining keys, for comparing servers with each other.
	Other map[string]list `yaml:",inline"`
}

// toggle is text, because the engines take "true" in quotes as well.
type toggle string

func (t toggle) on() bool { return strings.EqualFold(string(t), "true") }

// list is written as a sequence or with commas.
type list []string

func (l *list) UnmarshalYAML(node *yaml.Node) error {
	*l = nil
	for _, item := range append([]*yaml.Node{node}, node.Content...) {
		*l = append(*l, strings.Fields(strings.ReplaceAll(item.Value, ",", " "))...)
	}
	return nil
}

func (l list) prefixes() []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range l {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			prefixes = append(prefixes, prefix.Masked())
		}
	}
	return prefixes
}

// cni skips Multus, which only fronts the real plugin. Flannel's other backends have no VXLAN.
func (c config) cni() string {
	if c.FlannelBackend != "" && c.FlannelBackend != "vxlan" {
		return "none"
	}
	if i := slices.IndexFunc(c.CNI, func(name string) bool { return name != "multus" }); i >= 0 {
		return c.CNI[i]
	}
	return ""
}

func (c config) disablesIngress() bool {
	return slices.ContainsFunc(slices.Concat(c.Disable, c.MoreDisable), func(name string) bool {
		return name == "rke2-ingress-nginx" || name == "traefik" || name == "servicelb"
	})
}

// kubeletArg is the value of the last argument of that name.
func (c config) kubeletArg(name string) string {
	value := ""
	for _, argument := range slices.Concat(c.KubeletArgs, c.MoreKubelet) {
		if rest, named := strings.CutPrefix(strings.TrimLeft(argument, "-"), name+"="); named {
			value = rest
		}
	}
	return value
}

func (e *exam) readConfig() {
	switch {
	case e.isEngine():
		main := "/etc/rancher/" + e.distribution + "/config.yaml"
		for _, name := range append([]string{main}, e.glob(main+".d/*")...) {
			if extension := strings.ToLower(path.Ext(name)); extension == ".yaml" || extension == ".yml" {
				e.mergeConfig(name)
			}
		}
		e.mergeUnitFlags()
	case e.distribution == rke1:
		e.readDockerConfig()
	}
}

// mergeConfig decodes key by key, because the engines accept a key that is given twice.
func (e *exam) mergeConfig(name string) {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(e.read(name)), &document)
	for _, top := range document.Content {
		if top.Kind != yaml.MappingNode {
			err = top.Decode(&e.config)
			break
		}
		for pair := range slices.Chunk(top.Content, 2) {
			e.config.set(pair[0].Value, pair[1])
		}
	}
	if err != nil {
		// Only the first line: a type error goes on to quote the file, which holds the token.
		reason, _, _ := strings.Cut(err.Error(), ":\n")
		e.find(probes.Finding{Cause: "rke2.config-syntax", Evidence: evidence(name, reason)})
	}
}

// set leaves a value of an odd type for the engine to judge.
func (c *config) set(key string, value *yaml.Node) {
	_ = (&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar(key), value}}).Decode(c)
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// mergeUnitFlags reads the arguments that K3s's installer writes into its unit. They overrule the files.
func (e *exam) mergeUnitFlags() {
	for _, unit := range []string{".service", "-agent.service"} {
		_, start, _ := strings.Cut(e.read("/etc/systemd/system/"+e.distribution+unit), "\nExecStart=")
		given := map[string][]string{}
		for _, flag := range unitFlag.FindAllStringSubmatch(start, -1) {
			name := flag[1]
			given[name] = append(given[name], cmp.Or(flag[2], flag[3], "true"))
			e.config.set(name, scalar(strings.Join(given[name], ",")))
		}
	}
}

func (e *exam) readDockerConfig() {
	const name = "/etc/docker/daemon.json"
	var daemon struct {
		DataRoot string `json:"data-root"`
		Graph    string `json:"graph"`
		Driver   string `json:"storage-driver"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(e.read(name), "{}")), &daemon); err != nil {
		e.find(probes.Finding{Cause: "node.docker-config-invalid", Evidence: evidence(name, err.Error())})
	}
	e.config.DataDir, e.config.Snapshotter = cmp.Or(daemon.DataRoot, daemon.Graph), daemon.Driver
}

func (c config) usesOverlay() bool {
	return c.Snapshotter == "" || strings.HasPrefix(c.Snapshotter, "overlay")
}
