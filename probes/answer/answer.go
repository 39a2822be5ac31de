// Package answer judges what a pattern cannot, so that a bad answer is refused at its own question.
package answer

import (
	"context"
	"errors"
	"io/fs"
	"net/netip"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// Check says what is wrong with the value of a key, or nothing. It must be quick, and contacts no host.
type Check func(ctx context.Context, env probes.Env, name key.ID) content.Message

// TextFile must be there to read.
func TextFile(_ context.Context, env probes.Env, name key.ID) content.Message {
	if _, err := env.Machine.ReadText(env.Values[name]); err != nil {
		return Reason(probes.Unreadable(env.Values[name], err).Evidence[0])
	}
	return content.Message{}
}

// FileOrNew is a text file, or a place where one can be saved later.
func FileOrNew(ctx context.Context, env probes.Env, name key.ID) content.Message {
	if _, err := env.Machine.Stat(env.Values[name]); errors.Is(err, fs.ErrNotExist) {
		return content.Message{}
	}
	return TextFile(ctx, env, name)
}

// Registry is a registry's address.
func Registry(_ context.Context, env probes.Env, name key.ID) content.Message {
	if _, ok := registry.ParseAddress(env.Values[name]); !ok {
		return msg.AnswerNotARegistry
	}
	return content.Message{}
}

// Ranges are one or more networks in CIDR form.
func Ranges(_ context.Context, env probes.Env, name key.ID) content.Message {
	for _, text := range env.Names(name) {
		if _, err := netip.ParsePrefix(text); err != nil {
			return msg.AnswerNotARange(text)
		}
	}
	return content.Message{}
}

// Reason is what a piece of evidence says is wrong.
func Reason(evidence probes.Evidence) content.Message {
	if evidence.Note.ID != "" {
		return evidence.Note
	}
	return probes.Verbatim(evidence.Text)
}
