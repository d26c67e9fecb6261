/* protocol.md section 5, "Voting", on one head. Safety only.

   N seats, of which the last is a cheat if CHEAT is set. At 1 it votes as it likes, once on each
   ballot. At 2 it may sign both a yes and a no.
   K ballots, at most 3, with attempts in any order, ties included. A removal has any voters but
   all. An admission or an end has them all, and is told from the other only by its id. An entrant
   has no vote on this head, and so no process.
   The network is the set of all votes ever signed: a seat may use any, at any time, or never.
   An honest seat may say no for any reason.

   NOLOCK and NORANK each take one rule out, and must then be found to break the agreement. */

#define ALL ((1 << N) - 1)
#define ME (1 << me)
#define NONE 8
#define ENTRIES 9
#ifdef CHEAT
#define HONEST_SEATS (N - 1)
#else
#define HONEST_SEATS N
#endif

byte voters[K], attempt[K], yes[K], no[K];
byte heard[N];    /* the ballots on which this seat has seen a no */
byte applied[N];  /* NONE, ENTRIES, or a ballot */

#define REMAIN(s) (applied[s] == ENTRIES -> ALL : voters[applied[s]])
#define BACKED(b) (b < K && (yes[b % K] & ME))
#define LIVE(b) (BACKED(b) && !(heard[me] & (1 << b)))
#define OVER(c, b) (LIVE(c) && attempt[c % K] > attempt[b % K])
#define LEVEL(c, b) (LIVE(c) && attempt[c % K] >= attempt[b % K])

#ifdef NOLOCK
#define FREE true
#define LOCKED_ON(b) BACKED(b)
#else
#define FREE (!LIVE(0) && !LIVE(1) && !LIVE(2))
#define LOCKED_ON(b) (LIVE(b) && !OVER(0, b) && !OVER(1, b) && !OVER(2, b))
#endif

#ifdef NORANK
#define OUTRANKS(b) true
#else
/* A ballot that has been refused bounds nothing. */
#define OUTRANKS(b) (!LEVEL(0, b) && !LEVEL(1, b) && !LEVEL(2, b))
#endif

#define PROPOSER(b) (voters[b % K] & (256 - voters[b % K]))
#define OPEN(b) (yes[b % K] & PROPOSER(b))
#define VOTER(b) (b < K && (voters[b % K] & ME))
#define OWES(b) (VOTER(b) && !((yes[b % K] | no[b % K]) & ME))
#define UNDECIDED (applied[me] == NONE)
#define SIGN(votes, b) votes[b % K] = votes[b % K] | ME

#define HONEST(b) \
  :: d_step { OWES(b) && (OPEN(b) || PROPOSER(b) == ME) && UNDECIDED && OUTRANKS(b) -> SIGN(yes, b) } \
  :: d_step { OWES(b) && OPEN(b) -> SIGN(no, b) } \
  :: d_step { UNDECIDED && LIVE(b) && no[b % K] -> heard[me] = heard[me] | (1 << b) } \
  :: d_step { UNDECIDED && LOCKED_ON(b) && yes[b % K] == voters[b % K] -> apply(b) }

#define MAY(votes, b) (VOTER(b) && !(votes[b % K] & ME) && (CHEAT == 2 || OWES(b)))
#define DISHONEST(b) \
  :: d_step { MAY(yes, b) -> SIGN(yes, b) } \
  :: d_step { MAY(no, b) -> SIGN(no, b) }

hidden byte other;

/* Two honest seats that each keep the other have applied the same step. */
inline apply(step) {
  applied[me] = step;
  heard[me] = 0;
  for (other : 0 .. HONEST_SEATS - 1) {
    if
    :: applied[other] != NONE && applied[other] != applied[me] ->
       assert(!((REMAIN(other) & ME) && (REMAIN(me) & (1 << other))))
    :: else
    fi
  }
  skip
}

/* The worst case: every entry was signed before any vote, so that step is always complete. */
proctype honest(byte me) {
end:
  do
  HONEST(0) HONEST(1) HONEST(2)
  :: d_step { UNDECIDED && FREE -> apply(ENTRIES) }
  od
}

#ifdef CHEAT
proctype cheat(byte me) {
end:
  do
  DISHONEST(0) DISHONEST(1) DISHONEST(2)
  od
}
#endif

init {
  byte i, seats;
  atomic {
    for (i : 0 .. N - 1) { applied[i] = NONE }
    for (i : 0 .. K - 1) {
      select (seats : 1 .. ALL);
      voters[i] = seats;
      if
      :: i == 0 -> attempt[i] = 1
      :: i > 0 -> attempt[i] = attempt[i - 1]
      :: i > 0 -> attempt[i] = attempt[i - 1] + 1
      fi
    }
    seats = 0;
    for (i : 0 .. HONEST_SEATS - 1) { run honest(i) }
#ifdef CHEAT
    run cheat(N - 1)
#endif
  }
}
