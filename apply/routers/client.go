package routers

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/json"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/dynamic"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // kubeconfigs may name this provider
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
)

const (
	requestTimeout = 15 * time.Second
	// A server that has never answered is more likely mistyped than restarting.
	firstContactRetry = 2 * time.Second
	pageSize          = "250"
)

var errInterrupted = errors.New("interrupted")

// A client speaks JSON to one API server. It goes by paths because client-go's
// other clients cannot reach /oapi.
type client struct {
	rest     *rest.RESTClient
	server   string
	context  string
	retryFor time.Duration
	answered bool
}

// connect reads the kubeconfig. Unlike kubectl it never tries localhost:8080 or
// a pod's own credentials: either would be a cluster that nobody named.
func connect(options Options) (*client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules, rules.WarnIfAllMissing = options.Kubeconfig, nil, false
	file, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	if options.Context != "" {
		file.CurrentContext = options.Context
	}
	files := strings.Join(rules.GetLoadingPrecedence(), ", ")
	if file.CurrentContext == "" {
		return nil, fmt.Errorf("no cluster is selected in %s: run oc login, or give --kubeconfig or --context", files)
	}
	if file.Contexts[file.CurrentContext] == nil {
		return nil, fmt.Errorf("there is no context %q in %s", file.CurrentContext, files)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*file, "", &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("context %q in %s: %w", file.CurrentContext, files, err)
	}
	config = dynamic.ConfigFor(config)
	config.QPS, config.Timeout = -1, requestTimeout
	config.UserAgent, config.WarningHandler = "stocktake", rest.NoWarnings{}
	restClient, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("context %q in %s: %w", file.CurrentContext, files, err)
	}
	return &client{rest: restClient, server: config.Host, context: file.CurrentContext, retryFor: options.RetryFor}, nil
}

// send makes one request.
func (c *client) send(ctx context.Context, method, path string, query url.Values, body object) (object, error) {
	request := c.rest.Verb(method).AbsPath(path).MaxRetries(0)
	for key := range query {
		request.Param(key, query.Get(key))
	}
	if body != nil {
		request.SetHeader("Content-Type", "application/json").Body([]byte(encode(body)))
	}
	// The zero logger keeps client-go from printing to standard error.
	result := request.Do(klog.NewContext(ctx, klog.Logger{}))
	var status int
	result.StatusCode(&status)
	c.answered = c.answered || status != 0
	if status == http.StatusUnauthorized {
		return nil, fmt.Errorf("%s rejected the credentials of context %q, which may have expired: log in again", c.server, c.context)
	}
	if err := result.Error(); err != nil {
		return nil, err
	}
	raw, _ := result.Raw()
	var answer object
	if err := json.Unmarshal(raw, &answer); err != nil {
		return nil, fmt.Errorf("%s did not answer with JSON: is it the address of an API server?", c.server)
	}
	return answer, nil
}

// ask makes a request that changes nothing, and so is safe to repeat.
func (c *client) ask(ctx context.Context, method, path string, query url.Values, body object) (answer object, err error) {
	err = c.retry(ctx, isTransient, func() error {
		answer, err = c.send(ctx, method, path, query, body)
		return err
	})
	return answer, err
}

// read returns what is at a path, or nil if nothing is.
func (c *client) read(ctx context.Context, path string, query url.Values) (object, error) {
	answer, err := c.ask(ctx, http.MethodGet, path, query, nil)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return answer, err
}

// get returns an object, or nil if there is none.
func (c *client) get(ctx context.Context, r ref) (object, error) {
	o, err := c.read(ctx, r.path(), nil)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", r, err)
	}
	return o, nil
}

// list reads in pages, since a large cluster's nodes would not arrive within one request's time.
func (c *client) list(ctx context.Context, r ref, filter url.Values) (items []object, err error) {
	query := url.Values{"limit": {pageSize}}
	maps.Copy(query, filter)
	for {
		page, err := c.read(ctx, r.path(), query)
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", r.resource().Resource, err)
		}
		for _, item := range children(page, "items") {
			item["apiVersion"], item["kind"] = r.apiVersion, r.kind
			items = append(items, item)
		}
		if query.Set("continue", text(page, "metadata", "continue")); query.Get("continue") == "" {
			return items, nil
		}
	}
}

func withLabel(key, value string) url.Values { return url.Values{"labelSelector": {key + "=" + value}} }

// retry repeats an attempt for as long as its error allows and time is left.
func (c *client) retry(ctx context.Context, worthRetrying func(error) bool, attempt func() error) error {
	start := time.Now()
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		err := attempt()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return errInterrupted
		case c.answered && !worthRetrying(err):
			return err
		}
		if seconds, ok := apierrors.SuggestsClientDelay(err); ok {
			pause = max(pause, time.Duration(seconds)*time.Second)
		}
		if !c.answered && (!worthRetrying(err) || time.Since(start)+pause > min(c.retryFor, firstContactRetry)) {
			return fmt.Errorf("cannot reach %s: %w", c.server, err)
		}
		if time.Since(start)+pause > c.retryFor {
			return fmt.Errorf("gave up after retrying for %s: %w", c.retryFor, err)
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func isTransient(err error) bool {
	if status := apierrors.APIStatus(nil); errors.As(err, &status) {
		return status.Status().Code >= http.StatusInternalServerError || apierrors.IsTooManyRequests(err)
	}
	var untrusted *tls.CertificateVerificationError
	var network *net.OpError
	return !errors.As(err, &untrusted) && (errors.As(err, &network) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		utilnet.IsTimeout(err) || utilnet.IsProbableEOF(err) || utilnet.IsHTTP2ConnectionLost(err) || strings.Contains(err.Error(), "stream error"))
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return errInterrupted
	case <-time.After(pause):
		return nil
	}
}
