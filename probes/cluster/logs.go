package cluster

import (
	"context"
	"strconv"
)

const (
	logLines = 300
	logBytes = 256 << 10
)

// Log is the end of a container's log, or with previous that of its last crashed run.
func (c *Client) Log(ctx context.Context, namespace, pod, container string, previous bool) ([]byte, error) {
	// The API server has to ask the node, which may be the very thing that is down.
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	result := c.raw.Get().AbsPath("/api/v1/namespaces", namespace, "pods", pod, "log").
		Param("container", container).Param("previous", strconv.FormatBool(previous)).
		Param("tailLines", strconv.Itoa(logLines)).Param("limitBytes", strconv.Itoa(logBytes)).Do(ctx)
	text, _ := result.Raw() // Error has the server's own words.
	return text, result.Error()
}
