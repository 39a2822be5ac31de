package content

import (
	"fmt"
	"slices"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"

	"heeler/content/cause"
	"heeler/content/key"
)

// Situation is what a condition can see.
type Situation struct {
	// Found reports an unresolved finding of that cause.
	Found func(cause string) bool `expr:"found"`
	// Leads reports an unresolved finding whose cause that flow confirms and fixes.
	Leads func(flow string) bool `expr:"leads"`
	// Value is an answer or a probe's fact, and Has reports that it is not empty.
	Value func(name string) string `expr:"value"`
	Has   func(name string) bool   `expr:"has"`
	// Failed: a failure remains. Blocked: the last probe could not do its job.
	Failed  bool `expr:"failed"`
	Blocked bool `expr:"blocked"`
	// Applied: the fix just left was carried out, wholly or in part.
	Applied bool `expr:"applied"`
	// Succeeded: it ran to its end, had nothing to do, or was done by hand. A probe should still verify that.
	Succeeded bool `expr:"succeeded"`
	// DryRun: plans are only shown. Unattended: nobody is there to ask.
	DryRun     bool `expr:"dryrun"`
	Unattended bool `expr:"unattended"`
}

// NewSituation lets conditions see the values, and the causes of the unresolved findings.
func (c *Catalogue) NewSituation(values Values, found []cause.ID) Situation {
	return Situation{
		Found: func(name string) bool { return slices.Contains(found, cause.Named(name)) },
		Leads: func(flow string) bool {
			return slices.ContainsFunc(found, func(id cause.ID) bool { return c.Cause(id) != nil && c.Cause(id).Flow == flow })
		},
		Value: func(name string) string { return values[key.Named(name)] },
		Has:   func(name string) bool { return values[key.Named(name)] != "" },
	}
}

// Condition is a compiled expr-lang expression over a Situation.
type Condition struct {
	program *vm.Program
	// The names it uses, for the loader to check.
	causes      []cause.ID
	flows       []string
	values      []key.ID
	comparisons []comparison
}

// comparison is a word that a condition expects a key to hold.
type comparison struct {
	key  key.ID
	word string
}

// compiled holds each Condition by its text. Most branches ask one of a few things, and compiling is slow.
var compiled sync.Map

// UnmarshalText compiles the expression.
func (c *Condition) UnmarshalText(text []byte) error {
	if same, known := compiled.Load(string(text)); known {
		*c = same.(Condition)
		return nil
	}
	program, err := expr.Compile(string(text), expr.Env(Situation{}), expr.AsBool(), expr.Optimize(false))
	if err != nil {
		return fmt.Errorf("condition: %w", err)
	}
	c.program = program
	root := program.Node()
	ast.Walk(&root, nameCollector{c})
	compiled.Store(string(text), *c)
	return nil
}

// Holds is true for an absent condition.
func (c *Condition) Holds(situation Situation) bool {
	if c == nil {
		return true
	}
	result, err := expr.Run(c.program, situation)
	return err == nil && result == true
}

type nameCollector struct{ condition *Condition }

func (n nameCollector) Visit(node *ast.Node) {
	switch node := (*node).(type) {
	case *ast.CallNode:
		switch name := word(node.Arguments[0]); node.Callee.String() {
		case "found":
			n.condition.causes = append(n.condition.causes, cause.Named(name))
		case "leads":
			n.condition.flows = append(n.condition.flows, name)
		default:
			n.condition.values = append(n.condition.values, key.Named(name))
		}
	case *ast.BinaryNode:
		if slices.Contains([]string{"==", "!=", "in"}, node.Operator) {
			n.compared(node.Left, node.Right)
			n.compared(node.Right, node.Left)
		}
	}
}

func (n nameCollector) compared(value, with ast.Node) {
	call, isCall := value.(*ast.CallNode)
	if !isCall || call.Callee.String() != "value" {
		return
	}
	words := []ast.Node{with}
	if list, isList := with.(*ast.ArrayNode); isList {
		words = list.Nodes
	}
	for _, node := range words {
		if literal, isLiteral := node.(*ast.StringNode); isLiteral {
			n.condition.comparisons = append(n.condition.comparisons, comparison{key.Named(word(call.Arguments[0])), literal.Value})
		}
	}
}

// word gives a computed name as its source, which no check will accept.
func word(node ast.Node) string {
	if literal, isLiteral := node.(*ast.StringNode); isLiteral {
		return literal.Value
	}
	return node.String()
}
