package content

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Outline is what the home screen and the help need, and is read in a fraction of Load's time:
// the messages, the causes of having no cluster, and each flow without its answers and steps.
func Outline() (*Catalogue, error) {
	files, err := fs.Sub(embedded, "features")
	if err != nil {
		return nil, err
	}
	c := &Catalogue{files: files}
	c.Causes, err = decodeFile[[]*Cause](files, "cluster/causes.yaml")
	return c, cmp.Or(err, decodeEach(files, "*/*messages.yaml", mergeInto(&c.messages)), c.readFlowHeads())
}

// readFlowHeads reads each flow as far as its help, which follows the title and the goal.
func (c *Catalogue) readFlowHeads() error {
	names, err := fs.Glob(c.files, "*/*.flow.yaml")
	for _, name := range names {
		data, readErr := fs.ReadFile(c.files, name)
		head, _, _ := bytes.Cut(data, []byte("\nhelp:"))
		flow := &Flow{}
		c.Flows, err = append(c.Flows, flow), cmp.Or(err, readErr, yaml.Unmarshal(head, flow))
	}
	c.sortFlows()
	return err
}

func (c *Catalogue) sortFlows() {
	slices.SortStableFunc(c.Flows, func(a, b *Flow) int { return cmp.Or(a.Order-b.Order, cmp.Compare(a.ID, b.ID)) })
}
