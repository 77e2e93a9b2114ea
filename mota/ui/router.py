"""The one module that knows every scene. Each is imported when first visited, so that the first frame comes soon."""

from mota.ui import places
from mota.ui.kit.scene import GeneralHelp, Host, Scene


def scene_at(app: Host, place: object) -> Scene:
    match place:
        case places.Title():
            from mota.ui.menus.title import Title

            return Title(app)
        case GeneralHelp():
            from mota.ui.tower.help import TowerHelp

            return TowerHelp(app)
        case places.Play(session) if not session.state.finished:
            from mota.ui.tower.play import Play

            return Play(app, session)
        case places.Play(session) | places.Ending(session):
            from mota.ui.tower.ending import Ending

            return Ending(app, session)
        case places.Demo(session, goal):
            from mota.ui.tower.demo import Demo

            return Demo(app, session, goal)
        case places.Replay():
            from mota.ui.tower.replay import open_replay

            return open_replay(app, place)
        case places.Review(hindsight):
            from mota.ui.tower.review import open_review

            return open_review(app, hindsight)
        case places.MiniGame(name, seed):
            from mota.ui.bonus.opening import open_game

            return open_game(app, name, seed)
        case places.Watch(name, cases):
            from mota.ui.bonus.games import GAMES

            return GAMES[name].screens().watch(app, cases)
    return _menu_at(app, place)


def _menu_at(app: Host, place: object) -> Scene:
    from mota.ui.menus import new_runs, submenus

    match place:
        case places.More():
            return submenus.More(app)
        case places.MiniGames():
            return submenus.MiniGames(app)
        case places.Lessons():
            return submenus.Lessons(app)
        case places.Quests(is_first_quest):
            return new_runs.QuestDifficulty(app, is_first_quest)
        case places.NewQuest():
            return new_runs.open_quest(app, place)
        case places.Daily(day):
            return new_runs.open_daily(app, day)
        case places.NewClassic():
            return scene_at(app, new_runs.classic(app))
        case places.ClassicDemo():
            return scene_at(app, new_runs.demo(app))
    raise ValueError(f"there is no scene at {place!r}")
