"""Commands that variants take together."""

from minedash.protocol import client

BASICS: frozenset[type] = frozenset(
    {client.Leave, client.SetPageHidden, client.SetLookahead, client.GetReview}
)
PAUSING: frozenset[type] = frozenset({client.Pause, client.Resume})
HOSTING: frozenset[type] = frozenset(
    {
        *(client.Rename, client.AddBot, client.RemoveSeat, client.SetLocked),
        *(client.OpenLobby, client.OpenSetup, client.SetOptions, client.SetHandicap),
        *(client.ResetScores, client.StartRace, client.RaceBots, client.ShareRace),
        *(client.SetHelp, client.SetTeam, client.BalanceTeams, client.EndMatch, client.Cheer),
    }
)
"""Those of a room that can go on to a race with others."""
