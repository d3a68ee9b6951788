# `make generate` writes this from the Go types and handlers/openapi_routes_test.go.
openapi: 3.1.0
info:
  description: server.json in the data folder has the url and the token. Answers may gain fields.
  title: Pitwall
  version: "1"
servers:
- url: http://127.0.0.1:7433/api/v1
security:
- token: []
paths:
  /agents:
    post:
      operationId: listAgents
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AgentsQuery"
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Agent"
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: List the roles in reach of the caller's directory
  /commands:
    get:
      operationId: listCommands
      parameters:
      - name: limit
        in: query
        schema:
          default: 50
          maximum: 200
          minimum: 0
          type: integer
      - name: before
        in: query
        description: Only those with a lower id.
        schema:
          default: 0
          maximum: 9007199254740992
          minimum: 0
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/CommandRecord"
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: List the delivery commands that were run, newest first
    post:
      operationId: runCommand
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Errand"
      responses:
        "200":
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/CommandLine"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Run a delivery command, which ends if the connection does
  /commands/answer:
    post:
      operationId: answerCommand
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CommandAnswer"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Nothing"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Answer a delivery command's question
  /cost:
    get:
      operationId: showCost
      parameters:
      - name: days
        in: query
        description: Today included.
        schema:
          default: 30
          maximum: 3660
          minimum: 1
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Costs"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Sum up the spend
  /links:
    post:
      operationId: newLink
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LinkOrder"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Link"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Make a link that signs one browser in
  /plans:
    post:
      operationId: openPlan
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanOrder"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Open a plan in the caller's checkout, to be approved as a workflow
  /plans/abort:
    post:
      operationId: abortPlan
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanOrder"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Abort the plan of the caller's checkout, and keep its commits
  /plans/status:
    post:
      operationId: showPlan
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanOrder"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show the plan of the caller's checkout
  /recovery:
    get:
      operationId: listRecovery
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Recovery"
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: List the open recovery records
  /runs:
    get:
      operationId: listRuns
      parameters:
      - name: limit
        in: query
        description: How many of the latest. Older ones are listed too while unfinished.
        schema:
          default: 50
          maximum: 10000
          minimum: 0
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/RunView"
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: List runs, newest first
    post:
      operationId: dispatch
      parameters:
      - name: Idempotency-Key
        in: header
        description: Makes a dispatch, a resume, a fork or a steering message safe to send again.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Dispatch"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dispatched"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Start a run, a batch, a chain or a reduction, in the full path cwd
  /runs/stop:
    post:
      operationId: stopAll
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Order"
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  type: integer
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Stop every live and parked run, and give their ids
  /runs/{id}:
    get:
      operationId: showRun
      parameters:
      - name: id
        in: path
        required: true
        schema:
          minimum: 1
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunDetail"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a run
  /runs/{id}/diff:
    get:
      operationId: showDiff
      parameters:
      - name: id
        in: path
        required: true
        schema:
          minimum: 1
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Diff"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a run's edits
  /runs/{id}/result:
    get:
      operationId: awaitRun
      parameters:
      - name: id
        in: path
        required: true
        schema:
          minimum: 1
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunDetail"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a run, once it is at rest
  /runs/{id}/transcript:
    get:
      operationId: showTranscript
      parameters:
      - name: id
        in: path
        required: true
        schema:
          minimum: 1
          type: integer
      - name: offset
        in: query
        description: The last answer's next.
        schema:
          default: 0
          maximum: 9007199254740992
          minimum: 0
          type: integer
      - name: wait
        in: query
        description: With any value, answer only once there is more or the run is at rest.
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transcript"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Read a run's conversation
  /runs/{id}/{action}:
    post:
      operationId: actOnRun
      parameters:
      - name: id
        in: path
        required: true
        schema:
          minimum: 1
          type: integer
      - name: Idempotency-Key
        in: header
        description: Makes a dispatch, a resume, a fork or a steering message safe to send again.
        schema:
          type: string
      - name: action
        in: path
        required: true
        description: steer, resume and fork take objective, answer takes answer, and apply takes markers.
        schema:
          enum:
          - steer
          - answer
          - park
          - stop
          - resume
          - fork
          - apply
          - resolve
          - discard
          - undo
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Order"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunView"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Act on a run, and give it or its fork
  /shutdown:
    post:
      operationId: shutdown
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Nothing"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Park every live run and stop the server
  /trust:
    get:
      operationId: showTrust
      parameters:
      - name: dir
        in: query
        required: true
        description: The full path of a directory in the project.
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Project"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a project's commands, and whether it is trusted
    post:
      operationId: trust
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Trust"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Project"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Trust a project, or take that back
  /workflows:
    get:
      operationId: listWorkflows
      parameters:
      - name: limit
        in: query
        description: How many of the latest. Older ones are listed too while unfinished.
        schema:
          default: 50
          maximum: 10000
          minimum: 0
          type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/WorkflowProgress"
                type: array
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: List chains, reductions and plans, newest first
  /workflows/{id}:
    get:
      operationId: showWorkflow
      parameters:
      - name: id
        in: path
        required: true
        description: Such as w3, or 3.
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a workflow
  /workflows/{id}/result:
    get:
      operationId: awaitWorkflow
      parameters:
      - name: id
        in: path
        required: true
        description: Such as w3, or 3.
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Show a workflow, once it is at rest
  /workflows/{id}/{action}:
    post:
      operationId: actOnWorkflow
      parameters:
      - name: id
        in: path
        required: true
        description: Such as w3, or 3.
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Makes a dispatch, a resume, a fork or a steering message safe to send again.
        schema:
          type: string
      - name: action
        in: path
        required: true
        description: steer and resume take objective. approve, which takes digest, and decline are for plans.
        schema:
          enum:
          - steer
          - park
          - stop
          - resume
          - approve
          - decline
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Order"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowProgress"
          description: Done.
        default:
          $ref: "#/components/responses/Failure"
      summary: Act on a workflow
components:
  responses:
    Failure:
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Failure"
      description: Not done.
  schemas:
    Agent:
      properties:
        name:
          type: string
          description: Name is in lower case.
        description:
          type: string
        prompt:
          type: string
        tools:
          items:
            type: string
          description: Tools is nil when the file has no list. Tools and Deny use pi's names, and * as a wildcard.
          type:
          - array
          - "null"
        deny:
          items:
            type: string
          type: array
        isolation:
          type: string
          examples:
          - shared
          - worktree
        model:
          type: string
          description: Model may end in ":level".
        thinking:
          type: string
        tier:
          type: string
          description: Tier names the variable in .env that gives the model when Model is empty.
        defaultThinking:
          type: string
          description: DefaultThinking is that of the built-in role of this name, even when a file overrides it.
        parallelSafe:
          type: boolean
        maxTurns:
          type: integer
          description: MaxTurns is how many model requests a run makes before it parks; zero for no limit.
        sessionStrategy:
          type: string
          description: SessionStrategy is "inline" or "fork-at".
        role:
          type: string
          description: Kind is the file's "role" key, a free label.
        tags:
          items:
            type: string
          type: array
        consults:
          items:
            type: string
          type: array
        source:
          type: string
        path:
          type: string
          description: Path is empty for a built-in role.
        ignored:
          items:
            type: string
          type: array
          description: Ignored are the file's keys that have no effect here.
        enabled:
          type: boolean
        problem:
          type: string
      type: object
      required:
      - name
      - description
      - prompt
      - tools
      - parallelSafe
      - sessionStrategy
      - source
      - enabled
      description: "Agent is a role with the settings and its tier applied: its Model and Thinking are what a call that names none asks for."
    AgentsQuery:
      properties:
        scope:
          type: string
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
      type: object
      description: AgentsQuery asks for the roles in reach of the caller's directory.
    Answer:
      properties:
        dialog:
          type: string
        cancelled:
          type: boolean
        confirmed:
          type: boolean
        value:
          type: string
      type: object
      description: Answer is a person's reply to a Dialog.
    Attempt:
      properties:
        number:
          type: integer
        model:
          type: string
        usage:
          $ref: "#/components/schemas/Usage"
        startedAt:
          type: string
          format: date-time
      type: object
      required:
      - number
      - model
      - usage
      - startedAt
      description: Attempt is one child's turn at a run, on one model.
    CommandAnswer:
      properties:
        id:
          type: string
        choice:
          type: string
      type: object
      description: Answer is the option that a person chose for a question.
    CommandLine:
      properties:
        say:
          type: string
        error:
          type: string
        ask:
          $ref: "#/components/schemas/CommandQuestion"
        done:
          type: boolean
          description: Done ends a command that has succeeded.
      type: object
      description: "Step is one line of a command's answer: something to show, or a question to put."
    CommandQuestion:
      properties:
        id:
          type: string
        title:
          type: string
        options:
          items:
            type: string
          type:
          - array
          - "null"
        fork:
          type: boolean
      type: object
      required:
      - id
      - title
      - options
    CommandRecord:
      properties:
        id:
          type: integer
        line:
          type: string
          description: Line is the command and its arguments, such as "rollback --wp=12".
        project:
          type: string
        outcome:
          type: string
          examples:
          - not begun
          - running
          - done
          - failed
          - cancelled
          - interrupted
        steps:
          items:
            $ref: "#/components/schemas/CommandStep"
          type:
          - array
          - "null"
        output:
          type: string
          description: Output is the end of what was shown.
        error:
          type: string
        startedAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
      type: object
      required:
      - id
      - line
      - project
      - outcome
      - steps
      - output
      - startedAt
      description: CommandRecord is what a delivery command did.
    CommandStep:
      properties:
        title:
          type: string
        outcome:
          type: string
          examples:
          - not begun
          - running
          - done
          - failed
          - cancelled
          - interrupted
      type: object
      required:
      - title
      - outcome
      description: CommandStep is one effect of a delivery command.
    Context:
      properties:
        tokens:
          type: integer
        window:
          type: integer
      type: object
      required:
      - tokens
      - window
      description: Context is how full the child's context window was at its last request.
    Costs:
      properties:
        total:
          $ref: "#/components/schemas/Spend"
        days:
          items:
            $ref: "#/components/schemas/Spend"
          type:
          - array
          - "null"
        projects:
          items:
            $ref: "#/components/schemas/Spend"
          type:
          - array
          - "null"
        roles:
          items:
            $ref: "#/components/schemas/Spend"
          type:
          - array
          - "null"
        models:
          items:
            $ref: "#/components/schemas/Spend"
          type:
          - array
          - "null"
        outcomes:
          items:
            $ref: "#/components/schemas/Spend"
          description: Outcomes are among landed, answered, kept, discarded, failed, stopped and unfinished.
          type:
          - array
          - "null"
      type: object
      required:
      - total
      - days
      - projects
      - roles
      - models
      - outcomes
      description: Costs is the spend of a span of local days, cut five ways.
    Dialog:
      properties:
        id:
          type: string
        method:
          type: string
          description: Method is "confirm", "select", "input" or "editor".
        title:
          type: string
        message:
          type: string
        options:
          items:
            type: string
          type: array
        prefill:
          type: string
        expires:
          type: string
          format: date-time
      type: object
      required:
      - id
      - method
      - title
      - expires
      description: Dialog is a question from one of the user's extensions in a child.
    Diff:
      properties:
        patch:
          type: string
        cut:
          type: boolean
      type: object
      required:
      - patch
      - cut
      description: Diff is the text of a run's edits.
    Dispatch:
      properties:
        agent:
          type: string
        task:
          type: string
        cwd:
          type: string
        isolation:
          type: string
          examples:
          - shared
          - worktree
        model:
          type: string
        thinking:
          type: string
        tasks:
          items:
            $ref: "#/components/schemas/Item"
          type: array
        reduce:
          $ref: "#/components/schemas/Item"
        chain:
          items:
            $ref: "#/components/schemas/Item"
          type: array
        wait:
          type: boolean
        agentScope:
          type: string
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
      type: object
      description: Dispatch is the arguments of the subagent tool, and who asks.
    Dispatched:
      properties:
        runs:
          items:
            $ref: "#/components/schemas/RunView"
          type:
          - array
          - "null"
        rejected:
          items:
            $ref: "#/components/schemas/Rejection"
          type: array
        warnings:
          items:
            type: string
          type: array
        workflow:
          $ref: "#/components/schemas/Workflow"
          description: Workflow is the one that the runs belong to, if any.
        busy:
          type: integer
          description: Busy of the Slots are in use.
        slots:
          type: integer
        results:
          items:
            $ref: "#/components/schemas/Result"
          type: array
      type: object
      required:
      - runs
      - busy
      - slots
      description: Dispatched is a receipt and, after a wait, the results.
    Edits:
      properties:
        fate:
          type: string
          examples:
          - none
          - direct
          - pending
          - landed
          - kept
          - discarded
        files:
          items:
            $ref: "#/components/schemas/FileChange"
          type: array
        base:
          type: string
          description: Base tells a person what the worktree started from, such as "main at 1a2b3c4".
        cause:
          type: string
          examples:
          - conflict
          - branch-changed
          - git-busy
          - ignored-file
          - submodule
          - mass-deletion
          - check-failed
          - outside-contract
          - unfinished
          - unproven
          - secret
          - plan-changed
          - hooks-changed
          - review
          - stopped
          - failed
          - undone
          - error
        detail:
          type: string
          description: Detail explains the cause and the next step.
        blocked:
          items:
            type: string
          type: array
          description: Blocked are the paths that the cause is about.
        patch:
          type: string
          description: Patch is the path of a file that `git apply` takes, and Bytes its size.
        bytes:
          type: integer
        ref:
          type: string
        worktree:
          type: string
        commit:
          type: string
          description: Commit is set for edits that landed as a task of a plan.
        since:
          type: string
          format: date-time
          description: Since is when the edits met their fate.
      type: object
      required:
      - fate
      description: Edits are the changes that a run made, and where they are.
    Entry:
      properties:
        kind:
          type: string
          examples:
          - user
          - assistant
          - thinking
          - tool-call
          - tool-result
          - notice
        at:
          type: string
          format: date-time
        text:
          type: string
          description: Text is, for a call, its arguments as JSON.
        tool:
          type: string
        summary:
          type: string
          description: Summary is a call's main argument, such as its path or command.
        call:
          type: string
          description: Call pairs a call with its result.
        isError:
          type: boolean
      type: object
      required:
      - kind
      - at
      - text
      description: Entry is one piece of a transcript.
    Errand:
      properties:
        command:
          type: string
          description: Command is its words, such as "openproject info".
        args:
          items:
            type: string
          type: array
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
        asks:
          type: boolean
          description: Asks is true when a person is there to answer.
      type: object
      description: Errand is a delivery command as `pitwall` gives it.
    Failure:
      properties:
        error:
          type: string
        code:
          type: string
          examples:
          - invalid
          - not-found
          - refused
          - too-large
          - closing
        field:
          type: string
      type: object
      required:
      - error
      description: Failure is the body of every error of the API.
    FileChange:
      properties:
        path:
          type: string
        status:
          type: string
          description: Status is "added", "modified" or "deleted".
        added:
          type: integer
        deleted:
          type: integer
        binary:
          type: boolean
      type: object
      required:
      - path
      - status
      - added
      - deleted
      description: FileChange is one path of a patch.
    Item:
      properties:
        agent:
          type: string
        task:
          type: string
        cwd:
          type: string
        isolation:
          type: string
          examples:
          - shared
          - worktree
        model:
          type: string
        thinking:
          type: string
      type: object
      description: Item asks for one run.
    Link:
      properties:
        url:
          type: string
      type: object
      required:
      - url
      description: Link signs a browser in, once.
    LinkOrder:
      properties:
        sameUser:
          type: boolean
          description: SameUser is for a link that goes on a browser's command line, which the machine's other users can read.
      type: object
      description: LinkOrder asks for a link.
    Moment:
      properties:
        run:
          type: integer
        at:
          type: string
          format: date-time
        event:
          type: string
          examples:
          - start
          - land
          - complete
          - fail
          - stop
          - park
          - resume
          - dispatch
          - wait
          - admit
          - steer
          - remark
        attempt:
          type: integer
        detail:
          type: string
          description: Detail is the model for Start, the reason for Fail, Stop and Park, and the text for Steer, Resume and Remark.
        blocker:
          type: integer
          description: Blocker is, for Wait, the run that held the thing when the wait began.
      type: object
      required:
      - run
      - at
      - event
      - attempt
      description: Moment is one line of a run's history.
    Nothing:
      properties: {}
      type: object
    Order:
      properties:
        objective:
          type: string
        markers:
          type: boolean
          description: Markers lets apply write conflict markers.
        answer:
          $ref: "#/components/schemas/Answer"
        digest:
          type: string
          description: Digest names the contracts that a person approves.
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
      type: object
      description: Order is the arguments of an action on a run.
    Overlap:
      properties:
        run:
          type: integer
        paths:
          items:
            type: string
          type:
          - array
          - "null"
      type: object
      required:
      - run
      - paths
      description: Overlap names the files that another live run has edited too.
    Plan:
      properties:
        root:
          type: string
        branch:
          type: string
          description: Branch is "" for a detached HEAD.
        base:
          type: string
        path:
          type: string
          description: |-
            Path is the checklist's, from the top of the checkout. Content is a digest of it that no tick changes.
            A squash has neither.
        content:
          type: string
        hooks:
          additionalProperties:
            type: string
          type: object
          description: Hooks has, for a squash, the SHA-256 of each git hook.
        workers:
          type: integer
        model:
          type: string
          description: Model is that of the tasks, and Check the project's own, which each must pass too.
        check:
          type: string
        warnings:
          items:
            type: string
          type: array
        tasks:
          items:
            $ref: "#/components/schemas/Task"
          type:
          - array
          - "null"
        digest:
          type: string
          description: Digest stands for the contracts, once they are complete. An approval names it.
        approved:
          type: boolean
      type: object
      required:
      - root
      - branch
      - base
      - workers
      - model
      - tasks
      - approved
      description: Plan is the part of a workflow that turns tasks into commits.
    PlanOrder:
      properties:
        path:
          type: string
        bugs:
          type: string
        parallel:
          type: boolean
          description: Parallel is implied by Workers.
        workers:
          type: integer
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
      type: object
      description: PlanOrder is a request about the plan of the checkout that holds the caller's directory.
    Project:
      properties:
        root:
          type: string
        commands:
          $ref: "#/components/schemas/ProjectCommands"
        digest:
          type: string
          description: Digest stands for the commands. Trust takes it back, to show that these are the ones a person saw.
        trust:
          type: string
          examples:
          - untrusted
          - trusted
          - changed
      type: object
      required:
      - root
      - commands
      - digest
      - trust
      description: Project is a checkout, or a directory outside git, with what it asks Pitwall to run.
    ProjectCommands:
      properties:
        copy:
          items:
            type: string
          type: array
        setup:
          type: string
        check:
          type: string
        deploy:
          type: string
        dev:
          type: string
        main:
          type: string
      type: object
    Recovery:
      properties:
        run:
          type: integer
        agent:
          type: string
        task:
          type: string
        project:
          type: string
        reason:
          type: string
          examples:
          - conflict
          - branch-changed
          - git-busy
          - ignored-file
          - submodule
          - mass-deletion
          - check-failed
          - outside-contract
          - unfinished
          - unproven
          - secret
          - plan-changed
          - hooks-changed
          - review
          - stopped
          - failed
          - undone
          - error
        fate:
          type: string
          examples:
          - none
          - direct
          - pending
          - landed
          - kept
          - discarded
        files:
          items:
            $ref: "#/components/schemas/FileChange"
          type: array
        base:
          type: string
          description: Base tells a person what the worktree started from, such as "main at 1a2b3c4".
        cause:
          type: string
          examples:
          - conflict
          - branch-changed
          - git-busy
          - ignored-file
          - submodule
          - mass-deletion
          - check-failed
          - outside-contract
          - unfinished
          - unproven
          - secret
          - plan-changed
          - hooks-changed
          - review
          - stopped
          - failed
          - undone
          - error
        detail:
          type: string
          description: Detail explains the cause and the next step.
        blocked:
          items:
            type: string
          type: array
          description: Blocked are the paths that the cause is about.
        patch:
          type: string
          description: Patch is the path of a file that `git apply` takes, and Bytes its size.
        bytes:
          type: integer
        ref:
          type: string
        worktree:
          type: string
        commit:
          type: string
          description: Commit is set for edits that landed as a task of a plan.
        since:
          type: string
          format: date-time
          description: Since is when the edits met their fate.
      type: object
      required:
      - run
      - agent
      - task
      - project
      - reason
      - fate
      description: Recovery is a run's kept or discarded edits, as a record of their own.
    Rejection:
      properties:
        index:
          type: integer
        error:
          type: string
      type: object
      required:
      - index
      - error
      description: Rejection is an item of a batch that did not start.
    Result:
      properties:
        id:
          type: string
          description: ID is unique across data folders, because parents keep it in their sessions.
        run:
          type: integer
        state:
          type: string
          examples:
          - queued
          - running
          - landing
          - parked
          - completed
          - failed
          - stopped
        text:
          type: string
        model:
          type: string
        usage:
          $ref: "#/components/schemas/Usage"
          description: Usage is what no earlier result has reported of the run, its consults and its workflow.
        urgency:
          type: string
          examples:
          - routine
          - urgent
          - quiet
        at:
          type: string
          format: date-time
      type: object
      required:
      - id
      - run
      - state
      - text
      - model
      - usage
      - urgency
      - at
      description: Result is what a parent is told each time a run comes to rest.
    RunDetail:
      properties:
        id:
          type: integer
        agent:
          type: string
        task:
          type: string
        cwd:
          type: string
          description: Cwd is in the user's checkout even when the child works in a worktree.
        project:
          type: string
          description: Project is the top of the checkout, or Cwd outside git. It names the lane.
        isolation:
          type: string
          examples:
          - shared
          - worktree
        tools:
          items:
            type: string
          type:
          - array
          - "null"
        parent:
          type: string
          description: Parent is the pi session that gets the results; empty for the command line and the dashboard.
        forkOf:
          type: integer
          description: ForkOf is the run whose session this one began as a copy of.
        caller:
          type: integer
          description: Caller is the run that consulted this one, and gets its result.
        workflow:
          type: integer
          description: Workflow has this run as its Step, counted from 1. While the run is Conducted, its result goes to the workflow.
        step:
          type: integer
        conducted:
          type: boolean
        state:
          type: string
          examples:
          - queued
          - running
          - landing
          - parked
          - completed
          - failed
          - stopped
        reason:
          type: string
          description: Reason says why the run is parked, failed or stopped.
        attempt:
          type: integer
        model:
          type: string
        modelFrom:
          type: string
        thinking:
          type: string
        thinkingFrom:
          type: string
        usage:
          $ref: "#/components/schemas/Usage"
        context:
          $ref: "#/components/schemas/Context"
        edits:
          $ref: "#/components/schemas/Edits"
        notes:
          items:
            type: string
          type: array
          description: Notes are what the reader of the result should know, such as a change of model.
        unresumable:
          type: string
          description: Unresumable says why the run can never go on.
        createdAt:
          type: string
          format: date-time
        startedAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
        waitReason:
          type: string
          examples:
          - repository-lane
          - process-slot
          - provider-cooldown
          - starting
        blocker:
          type: integer
        position:
          type: integer
        activity:
          type: string
          description: Activity is one line on what the child is doing.
        dialog:
          $ref: "#/components/schemas/Dialog"
        overlaps:
          items:
            $ref: "#/components/schemas/Overlap"
          type: array
        warning:
          type: string
          description: Warning says that a budget is nearly spent.
        attempts:
          items:
            $ref: "#/components/schemas/Attempt"
          type:
          - array
          - "null"
        history:
          items:
            $ref: "#/components/schemas/Moment"
          type:
          - array
          - "null"
        result:
          type: string
          description: Result is the latest, as its parent is told it.
      type: object
      required:
      - id
      - agent
      - task
      - cwd
      - project
      - isolation
      - tools
      - parent
      - state
      - attempt
      - model
      - modelFrom
      - thinking
      - thinkingFrom
      - usage
      - context
      - edits
      - createdAt
      - waitReason
      - attempts
      - history
      description: Detail is all that is known of one run.
    RunView:
      properties:
        id:
          type: integer
        agent:
          type: string
        task:
          type: string
        cwd:
          type: string
          description: Cwd is in the user's checkout even when the child works in a worktree.
        project:
          type: string
          description: Project is the top of the checkout, or Cwd outside git. It names the lane.
        isolation:
          type: string
          examples:
          - shared
          - worktree
        tools:
          items:
            type: string
          type:
          - array
          - "null"
        parent:
          type: string
          description: Parent is the pi session that gets the results; empty for the command line and the dashboard.
        forkOf:
          type: integer
          description: ForkOf is the run whose session this one began as a copy of.
        caller:
          type: integer
          description: Caller is the run that consulted this one, and gets its result.
        workflow:
          type: integer
          description: Workflow has this run as its Step, counted from 1. While the run is Conducted, its result goes to the workflow.
        step:
          type: integer
        conducted:
          type: boolean
        state:
          type: string
          examples:
          - queued
          - running
          - landing
          - parked
          - completed
          - failed
          - stopped
        reason:
          type: string
          description: Reason says why the run is parked, failed or stopped.
        attempt:
          type: integer
        model:
          type: string
        modelFrom:
          type: string
        thinking:
          type: string
        thinkingFrom:
          type: string
        usage:
          $ref: "#/components/schemas/Usage"
        context:
          $ref: "#/components/schemas/Context"
        edits:
          $ref: "#/components/schemas/Edits"
        notes:
          items:
            type: string
          type: array
          description: Notes are what the reader of the result should know, such as a change of model.
        unresumable:
          type: string
          description: Unresumable says why the run can never go on.
        createdAt:
          type: string
          format: date-time
        startedAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
        waitReason:
          type: string
          examples:
          - repository-lane
          - process-slot
          - provider-cooldown
          - starting
        blocker:
          type: integer
        position:
          type: integer
        activity:
          type: string
          description: Activity is one line on what the child is doing.
        dialog:
          $ref: "#/components/schemas/Dialog"
        overlaps:
          items:
            $ref: "#/components/schemas/Overlap"
          type: array
        warning:
          type: string
          description: Warning says that a budget is nearly spent.
      type: object
      required:
      - id
      - agent
      - task
      - cwd
      - project
      - isolation
      - tools
      - parent
      - state
      - attempt
      - model
      - modelFrom
      - thinking
      - thinkingFrom
      - usage
      - context
      - edits
      - createdAt
      - waitReason
      description: View is a run with what is known about it only while it is live.
    Spend:
      properties:
        name:
          type: string
        requests:
          type: integer
        input:
          type: integer
        output:
          type: integer
        cacheRead:
          type: integer
        cacheWrite:
          type: integer
        cost:
          type: number
      type: object
      required:
      - name
      - requests
      - input
      - output
      - cacheRead
      - cacheWrite
      - cost
      description: Spend is the model requests of one day, project, role, model or outcome.
    Standing:
      properties:
        id:
          type: string
        state:
          type: string
          examples:
          - waiting
          - running
          - parked
          - proven
          - review
          - done
          - refused
          - blocked
          - omitted
        detail:
          type: string
        run:
          type: integer
      type: object
      required:
      - id
      - state
      description: Standing is a task's state, with the reason and the run.
    Task:
      properties:
        id:
          type: string
        text:
          type: string
        line:
          type: integer
          description: Line is where the task stands in its file.
        files:
          items:
            type: string
          description: Files are the paths and patterns that its patch may touch. Proposed tells that a model chose them.
          type:
          - array
          - "null"
        proposed:
          type: boolean
        needs:
          items:
            type: string
          type: array
        checks:
          items:
            type: string
          type: array
        earlier:
          type: integer
          description: Earlier is the task's run in a plan that this one has replaced. It goes on from there, so that nothing is paid for twice.
        tests:
          items:
            type: string
          type: array
          description: A bug's Checks must fail with only the changes to its Tests, and pass with all.
        cluster:
          type: string
        ticket:
          type: string
          description: Ticket is the id or the address of the bug's work package, if it has one.
        omitted:
          type: string
          description: Omitted says why a bug is not worked on.
        done:
          type: boolean
          description: Done and Commit are as git last had them. A box that a person ticked has no commit.
        commit:
          type: string
        given:
          type: boolean
          description: Given is true for a box that was ticked before the approval, which therefore does not cover it.
        closed:
          type: boolean
          description: Closed is true once Pitwall has closed the ticket.
      type: object
      required:
      - id
      - text
      - files
      - done
      description: Task is one box of a checklist, or one bug of a squash.
    Transcript:
      properties:
        entries:
          items:
            $ref: "#/components/schemas/Entry"
          type:
          - array
          - "null"
        next:
          type: integer
          description: Next is the offset from which to ask for more.
        live:
          type: boolean
      type: object
      required:
      - entries
      - next
      - live
      description: Transcript is a stretch of a run's conversation.
    Trust:
      properties:
        dir:
          type: string
        digest:
          type: string
        revoke:
          type: boolean
        caller:
          properties:
            cwd:
              type: string
              description: A full path.
            env:
              items:
                type: string
              type: array
              description: NAME=value; the server's own when absent.
          type: object
      type: object
      description: Trust approves the project that holds Dir, with the Digest that a person was shown, or takes an approval back.
    Usage:
      properties:
        input:
          type: integer
        output:
          type: integer
        cacheRead:
          type: integer
        cacheWrite:
          type: integer
        cost:
          type: number
      type: object
      required:
      - input
      - output
      - cacheRead
      - cacheWrite
      - cost
      description: Usage is tokens and their cost in US dollars.
    Workflow:
      properties:
        id:
          type: integer
        kind:
          type: string
          examples:
          - chain
          - reduction
          - plan
          - squash
        state:
          type: string
          description: State is never Queued or Landing. Reason says at which step it is parked, failed or stopped.
          examples:
          - queued
          - running
          - landing
          - parked
          - completed
          - failed
          - stopped
        reason:
          type: string
        parent:
          type: string
        width:
          type: integer
        length:
          type: integer
          description: Length counts all steps.
        plan:
          $ref: "#/components/schemas/Plan"
          description: Plan is set for a checklist and for a squash.
        bearer:
          type: integer
          description: Bearer is the run under which the workflow's latest result is filed.
        createdAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
      type: object
      required:
      - id
      - kind
      - state
      - parent
      - width
      - length
      - createdAt
      description: Workflow is runs that follow each other.
    WorkflowProgress:
      properties:
        id:
          type: integer
        kind:
          type: string
          examples:
          - chain
          - reduction
          - plan
          - squash
        state:
          type: string
          description: State is never Queued or Landing. Reason says at which step it is parked, failed or stopped.
          examples:
          - queued
          - running
          - landing
          - parked
          - completed
          - failed
          - stopped
        reason:
          type: string
        parent:
          type: string
        width:
          type: integer
        length:
          type: integer
          description: Length counts all steps.
        plan:
          $ref: "#/components/schemas/Plan"
          description: Plan is set for a checklist and for a squash.
        bearer:
          type: integer
          description: Bearer is the run under which the workflow's latest result is filed.
        createdAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
        steps:
          items:
            $ref: "#/components/schemas/RunView"
          type:
          - array
          - "null"
        tasks:
          items:
            $ref: "#/components/schemas/Standing"
          type: array
          description: Tasks has the standing of each of a plan's tasks.
        usage:
          $ref: "#/components/schemas/Usage"
          description: Usage is that of the steps and their consults.
        result:
          type: string
          description: Result is the latest, as the parent is told it.
      type: object
      required:
      - id
      - kind
      - state
      - parent
      - width
      - length
      - createdAt
      - steps
      - usage
      description: Progress is a workflow with every step.
  securitySchemes:
    token:
      scheme: bearer
      type: http
