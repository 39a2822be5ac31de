package wizard

import (
	"context"
	"io"

	"heeler/probes"
	"heeler/probes/network"
)

// NodeCommand is the command by which the network flow starts heeler on each node. It must call ServeNode.
const NodeCommand = network.NodeCommand

// ServeNode does a node's part of the network flow, until its input ends or falls silent. It saves no run.
func (w *Wizard) ServeNode(ctx context.Context, in io.Reader, out io.Writer) {
	network.Serve(ctx, probes.Env{Catalogue: w.Catalogue, Machine: w.machine}, in, out)
}
