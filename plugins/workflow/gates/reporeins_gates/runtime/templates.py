"""The skeletons. Each `TODO` holds the docs gate back until it is filled in."""

PRD = """\
# Product requirements: {title}

## Problem

TODO who has what trouble today, and the evidence.

## Users

TODO each kind of user, and the job that they come to do.

## Outcomes

TODO what will be true when this works, and how it is measured.

## Requirements

TODO what the product must do, the most valuable first.

## Non-goals

TODO what is left out on purpose.
"""

SPECS = """\
# Specification: {title}

## Components

TODO each part, what it owns, and what it may call.

## Data

TODO the entities, their invariants, and where they are stored.

## Interfaces

TODO each contract: input, output and errors.

## Limits

TODO the bounds on speed, size, security and availability, as numbers.

## Decisions

TODO a link to each ADR that this rests on.
"""

TESTS = """\
# Tests: {title}

<!-- One row for each changed code file or glob, and for each FLOW/SURFACE and FLOW/VARIANT of a
touched flow. An assertion is FILE::TEST. In its place you may write "waived:" and the reason. -->

| Path | Assertion or waiver |
|---|---|
| TODO | TODO |
"""

ADR = """\
# ADR-{number}: {title}

Date: {date}

## Status

Proposed

## Context

TODO what forces a choice, and the options.

## Decision

TODO what we will do.

## Consequences

TODO what gets easier, what gets harder, and when to look again.
"""

INTENT = """\
# Intent: {title}

Risk: {risk}

## Actor

{actor}

## Need

{need}

## Outcome

{outcome}

## Acceptance

{acceptance}
"""

QUESTIONS = {
    "actor": "who it is for",
    "need": "what they cannot do today",
    "outcome": "what is true for them afterwards",
    "acceptance": "something to observe when it is done",
}

SCOPE = """\
# Scope: {title}

## In

TODO what changes.

## Out

TODO what is left alone on purpose.

## Risks

TODO what could break, and how to undo it.
"""

PLAN = """\
# Plan: {title}

<!-- The most valuable step first. A value is high, medium or low, or a number. -->

| Step | Value | Done when |
|---|---|---|
| TODO | high | TODO |
"""
