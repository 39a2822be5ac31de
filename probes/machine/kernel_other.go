//go:build !linux

package machine

import (
	"context"
	"errors"
	"time"
)

func diskSpace(string) (Space, error)      { return Space{}, errors.ErrUnsupported }
func clockInSync() (bool, error)           { return false, errors.ErrUnsupported }
func xfsHasFileTypes(string) (bool, error) { return false, errors.ErrUnsupported }

func syncTimes(context.Context, string) ([]time.Duration, error) { return nil, errors.ErrUnsupported }
