"""What ms-toollib makes of EVF files. A damaged one aborts the process, so it has its own."""

import json
import subprocess
import sys

import ms_toollib

FIELDS = (
    *("board", "mine_num", "bbbv", "rtime_ms", "mode", "software", "player_identifier"),
    *("is_completed", "right", "double", "game_board", "time", "start_time", "end_time"),
)
BLAST = 15
"""In a `game_board`, a mine that went off."""


def read_with_toollib(paths):
    command = [sys.executable, __file__, *map(str, paths)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def _played_to_the_end(path):
    video = ms_toollib.EvfVideo(path)
    video.parse()
    # The analysis overwrites these: it calls any win official.
    claims = {name: getattr(video, name) for name in ("is_completed", "is_official", "is_fair")}
    video.analyse()
    video.current_time = video.video_end_time
    return {"claims": claims} | {name: getattr(video, name) for name in FIELDS}


if __name__ == "__main__":
    json.dump([_played_to_the_end(path) for path in sys.argv[1:]], sys.stdout)
