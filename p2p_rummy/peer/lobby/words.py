"""Table words: six words that are the same on every screen if all are in the same lobby."""

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.log.charter import Charter

_LIST = """
acorn almond amber anchor apple apron arrow attic badger bagel bamboo banjo barley basket beacon
beaver berry bison blanket bonnet bottle bridge broom bubble bucket butter button cabin cactus camel
candle canoe canyon carpet carrot castle cedar cello chalk cherry chimney cider circus clover cobweb
cocoa comet compass copper coral cotton cradle crayon cricket crown crystal daisy desert diamond
dolphin donkey dragon drum eagle easel echo elbow ember engine fable falcon feather fennel ferry
fiddle finch flute forest fossil fountain fox garden garlic ginger giraffe glacier glove goblet
goose granite grape guitar hammer harbour harvest hazel hedge helmet heron honey igloo island ivory
jacket jasmine jelly jigsaw jungle kayak kettle kitten koala ladder lagoon lantern lemon leopard
lily linen lizard lobster locket magnet mango maple marble meadow melon mirror mitten monkey moon
mountain muffin mustard napkin nectar needle nest noodle nutmeg oak ocean olive onion orange orchid
otter owl oyster paddle panda paper parrot peach peanut pebble pelican pencil penguin pepper piano
pickle pillow pirate planet plum pocket pony poppy potato pretzel puddle pumpkin puppet puzzle quilt
rabbit radish rainbow raisin raven ribbon river robin rocket saddle saffron sailor salmon sandal
saucer scarf seal shadow shovel silver sparrow spider spinach sponge spoon squirrel statue sugar
summer sunset swan teapot temple thimble thistle thunder ticket tiger timber toast tomato topaz
tower tractor trumpet tulip tunnel turnip turtle umbrella unicorn valley vanilla velvet village
violet violin volcano waffle wagon walnut walrus weasel whale wheat whistle willow window winter
wizard wolf yacht yarn yogurt zebra zipper biscuit pillar harp
"""  # no words
WORDS = _LIST.upper().split()


def table_words(charter: Charter) -> tuple[str, ...]:
    return tuple(WORDS[byte] for byte in digest("words", charter.hash)[:6])
