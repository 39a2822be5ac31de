package change

import "heeler/content"

// AddDrafts is AddFiles without the diffs, for working copies whose change the plan shows elsewhere.
func (p *Plan) AddDrafts(title content.Message, files ...File) {
	before := len(p.Stages)
	p.AddFiles(title, files...)
	for _, stage := range p.Stages[before:] {
		for i := range stage.Actions {
			stage.Actions[i].Diff = ""
		}
	}
}
